"""The part of lit's configuration that a sanitizer build needs, for the unit tests too."""
# lit defines `config` for this file.
# flake8: noqa: F821

# A report must not end in status 1, which means findings, nor be lost when a worker calls _exit.
# Crashes stay signals, since tests expect them to be named.
common = "halt_on_error=1:abort_on_error=1:handle_segv=0:handle_sigbus=0"
# LLVM's libraries are not instrumented, so they miss the poison that their inline code sets, and their
# atomics are not seen.
config.environment["ASAN_OPTIONS"] = f"{common}:allow_user_poisoning=0:detect_container_overflow=0"
# Freed memory that is held back would count against the workers' limit.
config.environment["ASAN_OPTIONS"] += ":quarantine_size_mb=32"
config.environment["UBSAN_OPTIONS"] = f"{common}:print_stacktrace=1"
config.environment["TSAN_OPTIONS"] = f"{common}:ignore_noninstrumented_modules=1:die_after_fork=0"
