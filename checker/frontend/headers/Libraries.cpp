#include "checker/frontend/headers/Libraries.h"

#include "checker/frontend/command/Python.h"
#include "checker/frontend/headers/Directives.h"
#include "checker/frontend/headers/HeaderFinder.h"
#include "checker/frontend/headers/SourceFileSystem.h"
#include "checker/support/Paths.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuptr::frontend {

static constexpr StringLiteral TorchApi = "/torch/csrc/api/include";

static bool hasAny(StringRef Dir, std::initializer_list<StringRef> Headers) {
  return any_of(Headers, [&](StringRef Header) {
    return sys::fs::exists(Dir + "/" + Header);
  });
}

static bool isPythonLibrary(StringRef Dir) {
  Dir = Dir.rtrim('/');
  Dir.consume_back(TorchApi);
  return any_of(PythonLibraries,
                [&](PythonLibrary Library) { return holds(Dir, Library); });
}

static bool isCccl(StringRef Dir) {
  return hasAny(Dir,
                {"thrust/version.h", "cub/version.cuh", "cuda/std/version"});
}

/// Whether Dir holds the project's own code too, as an `include` or a
/// `third_party` folder does into which a library was copied.
static bool isShared(StringRef Dir, const CompileJob &Job) {
  return isUnder(Job.File, Dir) ||
         (!is_contained(Job.PythonDirs, Dir) &&
          !holds(Dir, PythonLibrary::Torch) && !Dir.ends_with(TorchApi) &&
          any_of(Job.SearchRoots,
                 [&](StringRef Root) { return isUnder(Dir, Root); }));
}

/// The system's folders are not known yet, so the tree is not searched for what
/// the flags do not lead to.
static Directives scan(CompileJob Job, const CompileFlags &Flags,
                       std::vector<std::string> *Sought) {
  Job.SearchRoots.clear();
  const auto Files = makeIntrusiveRefCnt<SourceFileSystem>();
  HeaderFinder Finder(Job, Flags.IncludeDirs, {});
  Directives Seen = scanDirectives(Job.File, Flags, *Files, Finder);
  if (Sought)
    append_range(*Sought, Files->dependencies());
  return Seen;
}

void adoptModelledLibraries(const CompileJob &Job, CompileFlags &Flags,
                            std::vector<std::string> *Sought) {
  std::vector<std::string> Dirs;
  llvm::erase_if(Flags.IncludeDirs, [&](IncludeDir &Dir) {
    if (isShared(Dir.Path, Job))
      return false;
    if (Dir.Kind == IncludeDir::Angled && isCccl(Dir.Path))
      Dir.Kind = IncludeDir::System;
    if (!isPythonLibrary(Dir.Path) || hasAny(Dir.Path, {"stdio.h"}))
      return false;
    Dirs.push_back(realPath(Dir.Path));
    return true;
  });
  if (Dirs.empty() &&
      (Job.PythonDirs.empty() || !scan(Job, Flags, Sought).UsesPython))
    return;

  auto Holder = [](ArrayRef<std::string> Among, PythonLibrary Library) {
    const auto *Found =
        find_if(Among, [&](StringRef Dir) { return holds(Dir, Library); });
    return Found == Among.end() ? "" : *Found;
  };
  for (const PythonLibrary Library : PythonLibraries)
    if (Holder(Dirs, Library).empty())
      Dirs.push_back(Holder(Job.PythonDirs, Library));
  const std::string Torch = Holder(Dirs, PythonLibrary::Torch);
  if (!Torch.empty()) {
    Dirs.push_back(Torch + TorchApi.str());
    // A build for the CPU has the CUDA headers, all but this one.
    if (!hasAny(Torch, {"c10/cuda/impl/cuda_cmake_macros.h"}))
      Flags.ClangOptions.emplace_back("-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE");
  }
  Flags.UsesPython = true;
  // The C library's own folder must keep its place.
  for (const std::string &Dir : Dirs)
    if (!Dir.empty() && Dir != "/usr/include" &&
        !is_contained(Flags.ClangOptions, "-isystem" + Dir))
      Flags.ClangOptions.push_back("-isystem" + Dir);
}

void openKernelLibraries(const CompileJob &Job, CompileFlags &Flags) {
  auto MayBeOne = [](const IncludeDir &Dir) {
    return Dir.Kind == IncludeDir::System && !isCccl(Dir.Path) &&
           !hasAny(Dir.Path, {"stdio.h", "crt/host_defines.h"});
  };
  if (Flags.Lang != Language::Cuda || none_of(Flags.IncludeDirs, MayBeOne))
    return;
  CompileFlags Opened = Flags;
  for (IncludeDir &Dir : Opened.IncludeDirs)
    if (MayBeOne(Dir))
      Dir.Kind = IncludeDir::Angled;
  const Directives Seen = scan(Job, Opened, nullptr);
  llvm::erase_if(Flags.IncludeDirs, [&](const IncludeDir &Dir) {
    const bool IsOne = MayBeOne(Dir) && !isUnder(Job.File, Dir.Path) &&
                       (hasAny(Dir.Path, {"cutlass/cutlass.h"}) ||
                        any_of(Seen.FilesWithKernels, [&](StringRef File) {
                          return isUnder(File, Dir.Path);
                        }));
    if (IsOne)
      Flags.KernelLibraries.push_back(Dir.Path);
    return IsOne;
  });
  for (const std::string &Dir : Flags.KernelLibraries)
    Flags.IncludeDirs.push_back({IncludeDir::Angled, Dir});
}

/// CUTLASS is known however it was found.
static bool isOfCutlass(StringRef Path) {
  return any_of(std::array{"/cutlass/", "/cute/"}, [&](StringRef Folder) {
    const auto [Dir, Rest] = Path.rsplit(Folder);
    return !Rest.empty() && hasAny(Dir, {"cutlass/cutlass.h"});
  });
}

void markKernelLibraries(const CompileFlags &Flags, ir::Module &Module) {
  if (isOfCutlass(Module.Path))
    return;
  std::vector<bool> IsMarked(Module.Files.size());
  for (auto [Id, File] : enumerate(Module.Files))
    if (!File.System && (isOfCutlass(File.Path) ||
                         any_of(Flags.KernelLibraries, [&](StringRef Dir) {
                           return isUnder(File.Path, Dir);
                         })))
      IsMarked[Id] = File.System = true;
  // What another file may define is left for the linker.
  for (ir::Symbol &Symbol : Module.Symbols)
    Symbol.Library |= Symbol.Kind == ir::SymbolKind::Function &&
                      Symbol.Defined && Symbol.Link != ir::Linkage::External &&
                      Symbol.Loc != ir::None &&
                      IsMarked[Module.Locs[Symbol.Loc].File];
}

} // namespace cuptr::frontend
