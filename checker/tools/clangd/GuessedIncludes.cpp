#include "checker/tools/clangd/GuessedIncludes.h"

#include "checker/frontend/command/Command.h"
#include "checker/frontend/headers/HeaderFinder.h"
#include "checker/frontend/parse/Compiler.h"
#include "checker/scan/project/Outline.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include <mutex>

using namespace llvm;

namespace cuptr::tools {

static std::vector<std::string> search(const frontend::CompileJob &Job,
                                       StringRef CudaPath) {
  frontend::CompileFlags Flags =
      frontend::translateFlags(Job, *vfs::getRealFileSystem());
  auto Clang = expectedToOptional(
      frontend::Compiler::create(Flags, {.CudaPath = CudaPath.str()}));
  if (!Clang)
    return {};
  frontend::HeaderFinder Finder(
      Job, frontend::projectIncludeDirs(Flags, CudaPath), Clang->libraryDirs());

  using UniqueStrings =
      SetVector<std::string, std::vector<std::string>, StringSet<>>;
  UniqueStrings Files, Result;
  Files.insert(Job.File);
  for (size_t I = 0; I < Files.size(); ++I) {
    std::string File = Files[I];
    for (const std::string &Name : scan::outline(textOrEmpty(File)).Includes) {
      std::optional<frontend::HeaderFinder::Header> Header =
          Finder.find(Name, File);
      if (!Header && (Header = Finder.guess(Name, File).Found))
        if (StringRef Folder = Header->Path; Folder.consume_back("/" + Name)) {
          // Searched last, so as to hide no library's header, but the
          // project's.
          Result.insert(("-idirafter" + Folder).str());
          Result.insert("--no-system-header-prefix=" + Name);
        }
      if (Header && !Header->IsSystem)
        Files.insert(realPath(Header->Path));
    }
  }
  return Result.takeVector();
}

std::vector<std::string> guessIncludeFlags(const frontend::CompileJob &Job,
                                           StringRef CudaPath) {
  struct Guess {
    sys::TimePoint<> Saved;
    std::vector<std::string> Flags;
  };
  static std::mutex Lock;
  static StringMap<Guess> Guesses;

  sys::fs::file_status Status;
  if (sys::fs::status(Job.File, Status))
    return {};
  std::scoped_lock Held(Lock);
  auto [Known, IsNew] = Guesses.try_emplace(Job.File);
  if (IsNew || Known->second.Saved != Status.getLastModificationTime())
    Known->second = {Status.getLastModificationTime(), search(Job, CudaPath)};
  return Known->second.Flags;
}

} // namespace cuptr::tools
