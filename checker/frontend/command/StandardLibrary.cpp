#include "checker/frontend/command/StandardLibrary.h"

#include "checker/frontend/command/Command.h"
#include "checker/support/Installation.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VersionTuple.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cuptr::frontend {
namespace {

struct Gcc {
  VersionTuple Version;
  /// `PREFIX/lib/gcc/TRIPLE/VERSION`.
  std::string Folder;
  /// Empty unless it brings a C library of its own, as conda's does.
  std::string Sysroot;
};

} // namespace

static bool isForThisMachine(StringRef Name) {
  const Triple Target(Triple::normalize(Name));
  return Target.getArch() == Triple(sys::getProcessTriple()).getArch() &&
         Target.isOSGlibc() && !Target.isX32();
}

/// Those with C++ headers. Clang's own search takes the newest GCC though it
/// may be installed for C alone, as is common on Ubuntu.
static std::vector<Gcc> installationsUnder(const std::string &Prefix) {
  std::vector<Gcc> Found;
  std::vector<std::string> Targets = entriesOf(Prefix + "/lib/gcc");
  append_range(Targets, entriesOf(Prefix + "/lib64/gcc"));
  for (const std::string &Target : Targets) {
    const StringRef Name = sys::path::filename(Target);
    if (!isForThisMachine(Name))
      continue;
    const std::string Own = joinPath(Prefix, Name), Sysroot = Own + "/sysroot";
    for (const std::string &Folder : entriesOf(Target)) {
      const std::string Number = sys::path::filename(Folder).str();
      const std::string Headers[] = {Prefix + "/include/c++/" + Number,
                                     Own + "/include/c++/" + Number,
                                     Folder + "/include/c++"};
      // Clang refuses a folder without the start-up code.
      if (VersionTuple Version; !Version.tryParse(Number) &&
                                sys::fs::exists(Folder + "/crtbegin.o") &&
                                any_of(Headers, [](StringRef Dir) {
                                  return sys::fs::exists(Dir + "/cstddef");
                                }))
        Found.push_back(
            {Version, Folder,
             sys::fs::exists(Sysroot + "/usr/include") ? Sysroot : ""});
    }
  }
  return Found;
}

/// The real path of a compiler that is named by its path, by its name, or as
/// nvcc's `-ccbin` may, by its folder. Empty if it is not installed.
static std::string locate(StringRef Compiler) {
  if (Compiler.empty())
    return "";
  if (!Compiler.contains('/')) {
    const ErrorOr<std::string> Path = sys::findProgramByName(Compiler);
    return Path ? realPath(*Path) : "";
  }
  if (!sys::path::is_absolute(Compiler) || !sys::fs::exists(Compiler))
    return "";
  return realPath(sys::fs::is_directory(Compiler) ? joinPath(Compiler, "g++")
                                                  : Compiler.str());
}

/// The one whose version ends the name of Compiler, or else the newest.
static std::optional<Gcc> choose(ArrayRef<Gcc> Installed, StringRef Compiler) {
  if (Installed.empty())
    return std::nullopt;
  VersionTuple Named;
  const bool HasVersion = compilerKind(Compiler) == CompilerKind::Gcc &&
                          !Named.tryParse(Compiler.rsplit('-').second);
  auto Rank = [&](const Gcc &G) {
    return std::pair(HasVersion && G.Version.getMajor() == Named.getMajor(),
                     G.Version);
  };
  return *max_element(
      Installed, [&](const Gcc &A, const Gcc &B) { return Rank(A) < Rank(B); });
}

static std::optional<Gcc> findGcc(StringRef HostCompiler, StringRef CudaPath) {
  for (const std::string &Name :
       {HostCompiler.str(), environmentValue("CXX"), std::string("g++")})
    if (const std::string Compiler = locate(Name); !Compiler.empty())
      if (auto Found = choose(installationsUnder(prefixOf(Compiler)), Compiler))
        return Found;
  // The last is cuptr's own prefix, or that of the LLVM that it was built with.
  for (const std::string &Prefix :
       {std::string("/usr"), environmentValue("CONDA_PREFIX"), CudaPath.str(),
        realPath(resourceDir() + "/../../..")})
    if (!Prefix.empty())
      if (auto Found = choose(installationsUnder(Prefix), ""))
        return Found;
  return std::nullopt;
}

std::vector<std::string> standardLibraryOptions(const CompileFlags &Flags,
                                                StringRef CudaPath) {
  if (any_of(Flags.ClangOptions, [](StringRef Option) {
        return Option.starts_with("--sysroot") ||
               Option.starts_with("--gcc-") || Option == "-stdlib=libc++";
      }))
    return {};
  const std::optional<Gcc> Found = findGcc(Flags.HostCompiler, CudaPath);
  if (!Found)
    return {};
  std::vector<std::string> Options = {"--gcc-install-dir=" + Found->Folder};
  if (!Found->Sysroot.empty())
    Options.push_back("--sysroot=" + Found->Sysroot);
  return Options;
}

std::optional<Problem> missingStandardHeaders(ArrayRef<std::string> Dirs,
                                              Language Lang) {
  auto Lacks = [&](StringRef Header) {
    return none_of(Dirs, [&](StringRef Dir) {
      return sys::fs::exists(joinPath(Dir, Header));
    });
  };
  if (!sys::fs::exists(resourceDir() + "/include/stddef.h"))
    return Problem{"Clang's own headers are not in " + resourceDir(),
                   "install cuptr again, and link to the program rather than "
                   "copy it"};
  if (Lacks("stdlib.h") || (Lang != Language::C && Lacks("cstddef")))
    return Problem{"the standard library's headers were not found",
                   "install g++ with apt, gcc-c++ with dnf, or gxx from "
                   "conda-forge"};
  return std::nullopt;
}

} // namespace cuptr::frontend
