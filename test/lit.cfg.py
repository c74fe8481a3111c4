"""lit's configuration. Run one test with `lit -v build/test/<its path under test/>`."""
# lit defines `config` and `lit_config` for this file.
# flake8: noqa: F821
import os
import shutil
import sys
from pathlib import Path

import lit.formats

build = Path(config.build_root)
source = Path(__file__).parent

config.name = "cuptr"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".cpp", ".c", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source)
config.test_exec_root = str(build / "test")

# conda-forge keeps FileCheck and its kin apart.
test_tools = str(Path(config.llvm_tools).parent / "libexec" / "llvm")
config.environment["PATH"] = os.pathsep.join([config.llvm_tools, test_tools, os.environ["PATH"]])
# The tests share one cache, apart from the user's, so that they share precompiled headers.
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")

module = build / "lib" / "libcuptr-tidy.so"
clangd = build / "bin" / "cuptr-clangd"
tidy = f"clang-tidy --quiet --load={module}"
if config.sanitizer_runtime:
    lit_config.load_config(config, str(source / "sanitizers.cfg.py"))
    config.available_features.add("sanitizer")
    # clang-tidy has no runtime for the module, and leaks by design.
    tidy = f"env LD_PRELOAD={config.sanitizer_runtime} LSAN_OPTIONS=detect_leaks=0 {tidy}"
    # These install the build and use it as released.
    config.excludes = {*config.excludes, "install"}
if config.has_fuzzers:
    config.available_features.add("fuzzers")
config.substitutions += [
    ("%cuptr", str(build / "bin" / "cuptr")),
    ("%tidy", tidy),
    ("%edit", f"{sys.executable} -B {source / 'editor' / 'Inputs' / 'edit.py'} {clangd}"),
    ("%build", str(build)),
    # Unpacks the test's own files into a repository at %t, and goes there.
    ("%unpack", "rm -rf %t && split-file %s %t && mkdir %t/.git && cd %t"),
    ("%status", str(source / "Inputs" / "status")),
    ("%verify", f"{source / 'Inputs' / 'verify'} {build / 'bin' / 'cuptr'}"),
    ("%inputs", str(source / "Inputs")),
    ("%python", sys.executable),
    ("%root", str(source.parent)),
]

for program in (clangd, "actionlint", "chromium", "curl", "fish", "git", "groff", "nvim", "pre-commit", "zsh"):
    if shutil.which(program):
        config.available_features.add(Path(program).name)
if Path("/usr/include/gtest/gtest.h").exists():
    config.available_features.add("googletest")
if os.geteuid() == 0:
    config.available_features.add("root")
# .ci/run fetches the schema of SARIF 2.1.0.
if schema := os.environ.get("SARIF_SCHEMA"):
    config.available_features.add("sarif-schema")
    config.substitutions.append(("%{sarif-schema}", schema))


def find_toolkit() -> str | Path | None:
    roots = [os.environ.get(name) for name in ("CUDA_PATH", "CUDA_HOME")]
    if nvcc := shutil.which("nvcc"):
        roots.append(Path(nvcc).resolve().parents[1])
    roots += ["/usr/local/cuda", "/opt/cuda"]
    return next((root for root in roots if root and Path(root, "include", "cuda_runtime.h").exists()), None)


if toolkit := find_toolkit():
    config.available_features.add("cuda-toolkit")
    config.substitutions.append(("%cuda", str(toolkit)))
    config.environment["CUDA_PATH"] = str(toolkit)
    if Path(toolkit, "bin", "nvcc").exists():
        config.available_features.add("nvcc")
    if Path(toolkit, "include", "cudnn.h").exists():
        config.available_features.add("cudnn")

# The sample suite takes minutes, so it runs on request: `scripts/test --param gpu`.
if "gpu" in lit_config.params:
    config.available_features.add("gpu")

# PyTorch's headers, as in conda-forge's libtorch, with pybind11 and Python. A few tests take the
# oldest and the newest version too.
if (torch := os.environ.get("TORCH_PATH")) and toolkit:
    config.available_features.add("torch")
    config.substitutions.append(("%torch", f"--torch-path={torch}"))
    for version in ("2.1", "2.14"):
        if os.path.isdir(f"{torch}-{version}/include/ATen"):
            config.available_features.add(f"torch-{version}")
            config.substitutions.append((f"%{{torch-{version}}}", f"--torch-path={torch}-{version}"))
