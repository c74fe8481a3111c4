# libFuzzer targets for the parsers that cuptr has of its own. Configure with
# -DCUPTR_FUZZ=ON, then: ninja fuzzers && bin/fuzz-flags -max_total_time=60 DIR

add_custom_target(fuzzers)

# The code under test is compiled again, so that it is instrumented.
function(cuptr_fuzzer name main)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/checker/)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${main} ${ARGN})
  # LLVM's LEB128 reader shifts a zero too far, to no effect.
  set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize=shift-exponent
               -fno-sanitize-recover=all)
  target_compile_options(fuzz-${name} PRIVATE ${sanitize} -g -O1)
  target_link_options(fuzz-${name} PRIVATE ${sanitize})
  target_link_libraries(fuzz-${name} PRIVATE clang-cpp LLVM)
  add_dependencies(fuzzers fuzz-${name})
endfunction()

cuptr_fuzzer(flags FuzzFlags.cpp frontend/command/CompileFlags.cpp support/SourceText.cpp)
cuptr_fuzzer(source-text FuzzSourceText.cpp frontend/headers/LaunchBrackets.cpp
             support/SourceText.cpp)
cuptr_fuzzer(ir FuzzIr.cpp ir/Link.cpp ir/Module.cpp ir/Serialization.cpp ir/Verify.cpp)
cuptr_fuzzer(kernel-source FuzzKernelSource.cpp engine/program/KernelSource.cpp)
