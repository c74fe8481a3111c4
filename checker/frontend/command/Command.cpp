#include "checker/frontend/command/Command.h"

#include "checker/frontend/command/InstalledLibraries.h"
#include "checker/frontend/command/StandardLibrary.h"
#include "checker/frontend/command/Toolkit.h"
#include "checker/support/Installation.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuptr::frontend {

/// Errors for Clang, and at most warnings for nvcc or GCC.
static constexpr StringLiteral Leniencies[] = {
    "-Wno-c++11-narrowing",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-incompatible-function-pointer-types",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-non-pod-varargs",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-return-mismatch",
    "-Wno-unknown-cuda-version",
};

std::vector<std::string> libraryCommand(const CompileFlags &Flags,
                                        StringRef CudaPath,
                                        StringRef HeaderRoot) {
  std::vector<std::string> Command = {"clang", "--no-default-config",
                                      "-fsyntax-only", "-ferror-limit=0",
                                      "-std=" + Flags.Standard};
  auto Add = [&](const auto &...Words) {
    (Command.push_back(Twine(Words).str()), ...);
  };
  for (StringRef Leniency : Leniencies)
    Add(Leniency);

  if (Flags.Lang == Language::Cuda) {
    // The headers are named below, so that a toolkit needs nothing else.
    Add("--driver-mode=g++", "-xcuda", "--cuda-host-only", "-nocudainc",
        "-nocudalib", "--cuda-path=" + HeaderRoot, "-fgpu-rdc");
    // nvcc knows `typeof` under any standard.
    Add("-fgnu-keywords");
    // This only chooses how a launch is written out. Given a version that it
    // does not know, Clang would choose the way of CUDA 9.1.
    Add("-Xclang", "-target-sdk-version=12.0");
  } else if (Flags.Lang == Language::Cxx) {
    Add("--driver-mode=g++", "-xc++");
  } else {
    Add("-xc");
  }

  if (CudaPath.empty()) {
    Add("-isystem", HeaderRoot + "/builtin");
  } else {
    std::string Include = toolkitIncludeDir(CudaPath);
    Add("-D__CUPTR_TOOLKIT=" + Twine(cudaVersion(CudaPath)));
    Add("-isystem", HeaderRoot + "/dialect/wrap");
    // Named early, Debian's folder would get ahead of the C++ library's.
    if (Include != "/usr/include")
      Add("-isystem", Include);
    Add("-isystem", Include + "/cccl");
    for (const std::string &Dir : otherWheelIncludeDirs(CudaPath))
      Add("-isystem", Dir);
  }
  Add("-idirafter", HeaderRoot + "/dialect/fallback");
  for (const std::string &Dir : installedLibraryDirs())
    Add("-idirafter", Dir);
  // Eigen calls this builtin of GCC's where it does not see `__clang__`.
  Add("-D__builtin_ia32_sqrtsd(x)=_mm_sqrt_sd(x,x)");

  append_range(Command, standardLibraryOptions(Flags, CudaPath));
  append_range(Command, Flags.ClangOptions);
  append_range(Command, Flags.Macros);
  return Command;
}

std::vector<IncludeDir> projectIncludeDirs(const CompileFlags &Flags,
                                           StringRef CudaPath) {
  std::string Chosen = toolkitIncludeDir(CudaPath);
  std::vector<IncludeDir> Dirs;
  std::vector<IncludeDir> Last;
  for (const IncludeDir &Dir : Flags.IncludeDirs) {
    StringRef Include = Dir.Path;
    Include.consume_back("/cccl");
    if (!sys::fs::exists(Include + "/crt/host_defines.h"))
      Dirs.push_back(Dir);
    else if (!sys::fs::equivalent(Include, Chosen))
      Last.push_back({IncludeDir::After, Dir.Path});
  }
  append_range(Dirs, Last);
  return Dirs;
}

std::string resourceDir() {
  // A package carries them. Any other build uses those of its LLVM.
  const StringRef OfLlvm = CUPTR_RESOURCE_DIR;
  return OfLlvm.empty() ? joinPath(installPrefix(), "share/cuptr/clang")
                        : OfLlvm.str();
}

} // namespace cuptr::frontend
