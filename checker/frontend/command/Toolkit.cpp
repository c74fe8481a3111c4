#include "checker/frontend/command/Toolkit.h"

#include "checker/support/Installation.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <vector>

using namespace llvm;

namespace cuptr::frontend {

/// The runtime's headers are packaged apart from the compiler's own `crt`
/// folder, without which they cannot be read.
static bool isComplete(StringRef Root) {
  std::vector<std::string> Dirs = otherWheelIncludeDirs(Root);
  Dirs.push_back(toolkitIncludeDir(Root));
  return any_of(Dirs, [](StringRef Dir) {
    return sys::fs::exists(Dir + "/crt/host_defines.h");
  });
}

static std::string absolute(StringRef Root) {
  SmallString<128> Path(Root);
  if (!sys::fs::make_absolute(Path))
    sys::path::remove_dots(Path);
  return std::string(Path);
}

/// Since CUDA 13, NVIDIA's wheels share `nvidia/cu13`. Before, each had a
/// folder of its own, and the runtime's stands for the toolkit.
static bool isSharedByWheels(StringRef Root) {
  StringRef Name = sys::path::filename(Root);
  unsigned Major = 0;
  return Name.consume_front("cu") && !Name.getAsInteger(10, Major);
}

static bool isWheelRoot(StringRef Root) {
  return sys::path::filename(sys::path::parent_path(Root)) == "nvidia" &&
         (isSharedByWheels(Root) ||
          sys::path::filename(Root) == "cuda_runtime");
}

std::vector<std::string> otherWheelIncludeDirs(StringRef Root) {
  std::vector<std::string> Dirs;
  if (!isWheelRoot(Root))
    return Dirs;
  // These do not follow the toolkit's layout. Any other folder beside `cu13`
  // belongs to an earlier version.
  constexpr StringLiteral Apart[] = {"cudnn", "cusparselt", "nccl", "nvshmem"};
  for (const std::string &Wheel : entriesOf(sys::path::parent_path(Root)))
    if (!isWheelRoot(Wheel) && sys::fs::is_directory(Wheel + "/include") &&
        (!isSharedByWheels(Root) ||
         is_contained(Apart, sys::path::filename(Wheel))))
      Dirs.push_back(Wheel + "/include");
  return Dirs;
}

/// The toolkits in Folder, newest first. It is a Python environment, its
/// `site-packages`, or the `nvidia` in that.
static std::vector<std::string> wheelRootsIn(const std::string &Folder) {
  std::vector<std::string> Parents = {Folder, Folder + "/nvidia"}, Roots;
  for (const std::string &Python : entriesOf(Folder + "/lib"))
    if (sys::path::filename(Python).starts_with("python"))
      for (const char *Packages : {"/site-packages", "/dist-packages"})
        Parents.push_back(Python + Packages + "/nvidia");
  for (const std::string &Parent : Parents)
    copy_if(entriesOf(Parent), std::back_inserter(Roots), isWheelRoot);
  stable_sort(Roots, [](StringRef A, StringRef B) {
    return toolkitVersion(A) > toolkitVersion(B);
  });
  return Roots;
}

static bool isUsable(StringRef Root) {
  return !toolkitIncludeDir(Root).empty() && isComplete(Root);
}

static std::vector<std::string> candidateRoots() {
  std::vector<std::string> Roots = {environmentValue("CUDA_PATH"),
                                    environmentValue("CUDA_HOME")};
  if (ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    Roots.insert(Roots.end(), {prefixOf(realPath(*Nvcc)), prefixOf(*Nvcc)});
  Roots.insert(Roots.end(),
               {environmentValue("CONDA_PREFIX"), "/usr/local/cuda",
                "/opt/cuda", "/usr", installPrefix()});
  return Roots;
}

static std::vector<std::string> candidateWheels() {
  const ErrorOr<std::string> Python = sys::findProgramByName("python3");
  const std::string Home = environmentValue("HOME");
  std::vector<std::string> Roots;
  for (const std::string &Prefix :
       {environmentValue("VIRTUAL_ENV"), environmentValue("CONDA_PREFIX"),
        installPrefix(), Python ? prefixOf(*Python) : "",
        Home.empty() ? "" : Home + "/.local", std::string("/usr/local")})
    if (!Prefix.empty())
      append_range(Roots, wheelRootsIn(absolute(Prefix)));
  return Roots;
}

std::string toolkitIncludeDir(StringRef Root) {
  if (Root.empty())
    return {};
  for (StringRef Layout :
       {"/include", "/targets/x86_64-linux/include",
        "/targets/sbsa-linux/include", "/targets/aarch64-linux/include", ""})
    if (sys::fs::exists(Root + Layout + "/cuda_runtime.h"))
      return (Root + Layout).str();
  return {};
}

unsigned toolkitVersion(StringRef Root) {
  auto Header =
      MemoryBuffer::getFile(toolkitIncludeDir(Root) + "/cuda_runtime_api.h");
  if (!Header)
    return 0;
  StringRef Value =
      (*Header)->getBuffer().split("#define CUDART_VERSION").second.ltrim();
  unsigned Version = 0;
  return Value.consumeInteger(10, Version) ? 0 : Version;
}

unsigned cudaVersion(StringRef CudaPath) {
  constexpr unsigned BuiltinVersion = 13000;
  const unsigned Version = CudaPath.empty() ? 0 : toolkitVersion(CudaPath);
  return Version ? Version : BuiltinVersion;
}

static std::vector<std::string> rootsNamedBy(const CompileJob &Job,
                                             const CompileFlags &Flags) {
  std::vector<std::string> Roots;
  if (!Flags.NamedToolkit.empty())
    Roots.push_back(Flags.NamedToolkit);
  if (compilerKind(Job.Compiler) == CompilerKind::Nvcc &&
      sys::path::has_parent_path(Job.Compiler))
    for (const std::string &Nvcc : {realPath(Job.Compiler, Job.Directory),
                                    joinPath(Job.Directory, Job.Compiler)})
      Roots.push_back(prefixOf(Nvcc));
  for (const IncludeDir &Dir : Flags.IncludeDirs)
    if (sys::fs::exists(Dir.Path + "/crt/host_defines.h"))
      Roots.push_back(Dir.Path);
  return Roots;
}

std::string toolkitOfJob(const CompileJob &Job, const CompileFlags &Flags,
                         StringRef CudaPath, std::vector<std::string> *Tried) {
  if (!Job.MayNameToolkit)
    return CudaPath.str();
  for (const std::string &Root : rootsNamedBy(Job, Flags)) {
    const std::string Include = toolkitIncludeDir(Root);
    if (Tried)
      Tried->push_back((Include.empty() ? Root + "/include" : Include) +
                       "/cuda_runtime_api.h");
    if (Include.empty() || !isComplete(Root))
      continue;
    // Under one name, a toolkit is precompiled once.
    return sys::fs::equivalent(Include, toolkitIncludeDir(CudaPath))
               ? CudaPath.str()
               : absolute(Root);
  }
  return CudaPath.str();
}

Expected<std::string> findToolkit(StringRef CudaPathOption) {
  if (CudaPathOption == "none")
    return "";
  if (CudaPathOption.empty()) {
    // Wheels come last, as they often hold but a part of a toolkit.
    for (const auto Candidates : {candidateRoots, candidateWheels})
      for (const std::string &Root : Candidates())
        if (!Root.empty() && isUsable(absolute(Root)))
          return absolute(Root);
    return "";
  }

  auto Refuse = [&](const Twine &Why) {
    return createStringError("--cuda-path: '" + CudaPathOption + "' " + Why);
  };
  if (!sys::fs::is_directory(CudaPathOption))
    return Refuse("is not a folder");
  std::vector<std::string> Roots = {absolute(CudaPathOption)};
  append_range(Roots, wheelRootsIn(Roots.front()));
  erase_if(Roots,
           [](StringRef Root) { return toolkitIncludeDir(Root).empty(); });
  if (Roots.empty())
    return Refuse("has no include/cuda_runtime.h; name a CUDA toolkit, or "
                  "'none' for the built-in declarations");
  if (const auto Usable = find_if(Roots, isUsable); Usable != Roots.end())
    return *Usable;
  const char *Package = !isWheelRoot(Roots.front()) ? "'cuda-crt' package"
                        : isSharedByWheels(Roots.front())
                            ? "'nvidia-cuda-crt' wheel"
                            : "'nvidia-cuda-nvcc-cu12' wheel";
  return Refuse("has no include/crt folder; install the toolkit's " +
                Twine(Package) + " there");
}

} // namespace cuptr::frontend
