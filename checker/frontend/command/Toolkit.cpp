#include "checker/frontend/command/Toolkit.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <vector>

using namespace llvm;

namespace cuptr::frontend {

/// The runtime's headers are packaged apart from the compiler's own `crt`
/// folder, without which they cannot be read.
static bool isComplete(StringRef Root) {
  return sys::fs::exists(toolkitIncludeDir(Root) + "/crt/host_defines.h");
}

static std::string absolute(StringRef Root) {
  SmallString<128> Path(Root);
  if (!sys::fs::make_absolute(Path))
    sys::path::remove_dots(Path);
  return std::string(Path);
}

static std::vector<std::string> candidateRoots() {
  std::vector<std::string> Roots;
  auto AddVariable = [&](StringRef Name) {
    std::optional<std::string> Value = sys::Process::GetEnv(Name);
    if (Value && !Value->empty())
      Roots.push_back(*Value);
  };
  auto AddRootOf = [&](StringRef Program) {
    Roots.emplace_back(sys::path::parent_path(sys::path::parent_path(Program)));
  };
  AddVariable("CUDA_PATH");
  AddVariable("CUDA_HOME");
  if (ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc")) {
    if (SmallString<128> Real; !sys::fs::real_path(*Nvcc, Real))
      AddRootOf(Real);
    AddRootOf(*Nvcc);
  }
  AddVariable("CONDA_PREFIX");
  Roots.insert(Roots.end(), {"/usr/local/cuda", "/opt/cuda", "/usr"});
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
      Roots.emplace_back(sys::path::parent_path(sys::path::parent_path(Nvcc)));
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
    for (const std::string &Root : candidateRoots())
      if (!toolkitIncludeDir(Root).empty() && isComplete(Root))
        return absolute(Root);
    return "";
  }

  auto Refuse = [&](StringRef Why) {
    return createStringError("--cuda-path: '" + CudaPathOption + "' " + Why);
  };
  if (!sys::fs::is_directory(CudaPathOption))
    return Refuse("is not a folder");
  if (toolkitIncludeDir(CudaPathOption).empty())
    return Refuse("has no include/cuda_runtime.h; name a CUDA toolkit, or "
                  "'none' for the built-in declarations");
  if (!isComplete(CudaPathOption))
    return Refuse("has no include/crt folder; install the toolkit's "
                  "'cuda-crt' package there");
  return absolute(CudaPathOption);
}

} // namespace cuptr::frontend
