#include "checker/frontend/command/CompilerMacros.h"

#include "checker/frontend/command/Architectures.h"
#include "checker/frontend/command/Toolkit.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;

namespace cuptr::frontend {

NumericMacros nvccOptionMacros(const CompileFlags &Flags, StringRef CudaPath) {
  NumericMacros Macros = Flags.NvccMacros;
  std::vector<unsigned> &List = Macros["__CUDA_ARCH_LIST__"];
  for (Architecture Arch :
       architecturesOf(Flags.Architectures, cudaVersion(CudaPath)))
    if (!is_contained(List, 10 * Arch.Number))
      List.push_back(10 * Arch.Number);
  return Macros;
}

static void addNvccVersion(unsigned Version, NumericMacros &Macros) {
  Macros["__NVCC__"] = {1};
  Macros["__CUDACC_VER_BUILD__"] = {0};
  for (const std::string Prefix : {"__CUDACC_VER_", "__CUDA_API_VER_"}) {
    Macros[Prefix + "MAJOR__"] = {Version / 1000};
    Macros[Prefix + "MINOR__"] = {Version % 1000 / 10};
  }
}

static void addDevice(Architecture Arch, NumericMacros &Macros) {
  const std::string Number = utostr(Arch.Number);
  Macros["__CUDA_ARCH__"] = {10 * Arch.Number};
  if (Arch.Uses >= Architecture::Family)
    Macros["__CUDA_ARCH_FAMILY_SPECIFIC__"] = {10 * Arch.Number};
  if (Arch.Uses == Architecture::Specific) {
    Macros["__CUDA_ARCH_SPECIFIC__"] = {10 * Arch.Number};
    Macros["__CUDA_ARCH_FEAT_SM" + Number + "_ALL"] = {1};
  }
  // What NV_IF_TARGET consults.
  const std::string Target = "_NV_TARGET_BOOL___NV_";
  Macros[Target + "IS_HOST"] = {0};
  Macros[Target + "IS_DEVICE"] = {1};
  Macros[Target + "IS_EXACTLY_SM_" + Number] = {1};
  for (unsigned Provided : {35, 37, 50, 52, 53, 60, 61,  62,  70,  72,
                            75, 80, 86, 87, 89, 90, 100, 103, 110, 120})
    if (Provided <= Arch.Number)
      Macros[Target + "PROVIDES_SM_" + utostr(Provided)] = {1};
}

/// From a name such as `g++-12`, or else from a folder such as
/// `/usr/lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12`.
static std::optional<VersionTuple> gccVersion(StringRef HostCompiler,
                                              ArrayRef<std::string> Dirs) {
  VersionTuple Version;
  const std::string Name = programName(HostCompiler);
  if (auto [Program, Suffix] = StringRef(Name).rsplit('-');
      (Program.ends_with("gcc") || Program.ends_with("g++")) &&
      !Version.tryParse(Suffix))
    return Version;
  for (StringRef Dir : Dirs)
    if (!Version.tryParse(
            Dir.split("/gcc/").second.split('/').second.split('/').first))
      return Version;
  return std::nullopt;
}

static void addGcc(VersionTuple Version, Language Lang, NumericMacros &Macros) {
  Macros["__GNUC__"] = {Version.getMajor()};
  // GCC's releases count from x.1.
  Macros["__GNUC_MINOR__"] = {Version.getMinor().value_or(1)};
  Macros["__GNUC_PATCHLEVEL__"] = {Version.getSubminor().value_or(0)};
  if (Lang != Language::C)
    Macros["__GNUG__"] = {Version.getMajor()};
  for (const char *Name :
       {"__clang__", "__clang_major__", "__clang_minor__",
        "__clang_patchlevel__", "__clang_version__", "__llvm__"})
    Macros[Name] = {};
}

NumericMacros compilerMacros(const CompileFlags &Flags, StringRef CudaPath,
                             ArrayRef<std::string> LibraryDirs, Pass Side) {
  NumericMacros Macros = Flags.HostMacros;
  if (compilerKind(Flags.HostCompiler) != CompilerKind::Clang)
    if (auto Version = gccVersion(Flags.HostCompiler, LibraryDirs))
      addGcc(*Version, Flags.Lang, Macros);
  // The command's own -D and -U come later, and win.
  for (StringRef Option : Flags.Macros)
    Macros.erase(Option.drop_front(strlen("-D")).split('=').first.str());

  const unsigned Version = cudaVersion(CudaPath);
  if (Flags.IsForNvcc) {
    Macros.merge(nvccOptionMacros(Flags, CudaPath));
    addNvccVersion(Version, Macros);
    Macros["__CUDA__"] = {};
  } else if (Flags.Lang == Language::Cuda) {
    Macros.insert(Flags.NvccMacros.begin(), Flags.NvccMacros.end());
  }
  if (Side == Pass::Device)
    addDevice(*architecturesOf(Flags.Architectures, Version).rbegin(), Macros);
  return Macros;
}

bool dependsOnSide(StringRef Name) {
  return (Name.starts_with("__CUDA_ARCH_") && Name != "__CUDA_ARCH_LIST__") ||
         Name == "NV_IF_TARGET" || Name == "NV_IF_ELSE_TARGET" ||
         Name == "NV_DISPATCH_TARGET";
}

bool mentionsSide(StringRef Text) {
  for (StringRef Prefix : {"__CUDA_ARCH_", "NV_"})
    for (size_t At = Text.find(Prefix); At != StringRef::npos;
         At = Text.find(Prefix, At + 1))
      if (dependsOnSide(Text.substr(At).take_while(
              [](char C) { return isAlnum(C) || C == '_'; })))
        return true;
  return false;
}

} // namespace cuptr::frontend
