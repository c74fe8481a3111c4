// Looks for a header that the compiler's own search did not find.
#pragma once

#include "checker/frontend/command/CompileFlags.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include <optional>

namespace cuptr::frontend {

/// Whether this is a file that editors, builds and reports often add, such as
/// `a.o`. A new one does not outdate a parse that listed its folder, unless the
/// parse names that folder with a final "/.".
bool isByproduct(llvm::StringRef FileName);

class HeaderFinder {
public:
  struct Header {
    std::string Path;
    bool IsSystem = false;
    /// It lies in no folder that the compiler searches. Only then do the
    /// members below apply.
    bool IsFromTree = false;
    /// It lies below neither the includer nor the main file.
    bool IsDistant = false;
    /// It has a bare name, and lies in another program or in a vendored
    /// library.
    bool IsForeign = false;
    /// It is foreign, or is distant with a bare name and in no `include`
    /// folder.
    bool IsStray = false;
    bool IsInBuildTree = false;
    /// The other matches that are as near.
    std::vector<std::string> Rivals;
    /// A file such as `config.h.in`, of which the guess is not the product.
    std::string Template;
  };

  struct Guess {
    std::optional<Header> Found;
    /// If none was: the nearest file such as `config.h.in`, or empty.
    std::string Template;
    /// The folders that were listed, and the paths that matched: a better
    /// guess may yet turn up in any of them, or in a new subfolder.
    std::vector<std::string> Evidence;
  };

  HeaderFinder(const CompileJob &Job, std::vector<IncludeDir> ProjectDirs,
               std::vector<std::string> LibraryDirs);

  /// The header that the compiler finds for `#include Name` in Includer.
  std::optional<Header> find(llvm::StringRef Name, llvm::StringRef Includer);

  /// The header that Windows would find, which ignores case and accepts
  /// backslashes; failing that, the file nearest to Includer under the job's
  /// search roots whose path ends in Name.
  const Guess &guess(llvm::StringRef Name, llvm::StringRef Includer);

  /// Whether one of the project's folders would supply the library header at
  /// Path in the library's stead. Tried is told what the answer rests on.
  bool isOverridden(llvm::StringRef Path,
                    llvm::function_ref<void(llvm::StringRef)> Tried);

private:
  struct Listing {
    std::vector<std::string> Names;      ///< Sorted.
    std::vector<std::string> Subfolders; ///< Paths; none hidden or a link.
  };

  struct Matches {
    std::vector<std::string> Headers, Templates; ///< Shallowest first.
  };

  const Listing &list(llvm::StringRef Dir);
  std::optional<Header> search(llvm::StringRef Name,
                               llvm::StringRef IncluderDir,
                               std::string &Template);
  /// Ignores case.
  std::optional<std::string> findIn(llvm::StringRef Dir, llvm::StringRef Name);
  void findTemplates(llvm::StringRef Dir, llvm::StringRef Name, Matches &Found);
  void findBelow(llvm::StringRef Top, llvm::StringRef Skipped,
                 llvm::StringRef Name, Matches &Found);
  Matches findNearest(llvm::StringRef Name, llvm::StringRef IncluderDir);
  /// Whether Test holds for a folder that has Path in it, and has neither the
  /// includer nor the main file.
  bool anyFolderApart(llvm::StringRef Path, llvm::StringRef IncluderDir,
                      llvm::function_ref<bool(llvm::StringRef)> Test);
  bool isProjectOfItsOwn(llvm::StringRef Dir);
  bool isBesideAMain(llvm::StringRef Path);
  Header choose(Matches Found, llvm::StringRef Name,
                llvm::StringRef IncluderDir);

  const CompileJob &Job;
  std::vector<IncludeDir> ProjectDirs;
  std::vector<std::string> LibraryDirs;
  std::vector<IncludeDir> Dirs; ///< Both of the above.
  /// The include folders that the guesses so far imply.
  std::vector<std::string> GuessedDirs;
  llvm::StringMap<Listing> Listings;
  llvm::StringMap<Guess> Guesses;
  /// Of the search under way, and of all before it.
  llvm::StringSet<> Evidence, EarlierEvidence;
};

} // namespace cuptr::frontend
