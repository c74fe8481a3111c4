// Looks for a header that the compiler's own search did not find.
#pragma once

#include "checker/frontend/command/CompileFlags.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include <optional>

namespace cuptr::frontend {

/// Editors, builds and reports add such files to a folder all the time. So a
/// parse that depends on a folder ignores them, unless its path ends in "/.".
bool isByproduct(llvm::StringRef FileName);

class HeaderFinder {
public:
  struct Header {
    std::string Path;
    bool IsSystem = false;
    /// A guess that lies below neither the includer nor the main file.
    bool IsDistant = false;
  };

  struct Guess {
    std::optional<Header> Found;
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

  const Listing &list(llvm::StringRef Dir);
  std::optional<Header> search(llvm::StringRef Name,
                               llvm::StringRef IncluderDir);
  /// Ignores case.
  std::optional<std::string> findIn(llvm::StringRef Dir, llvm::StringRef Name);
  std::optional<std::string>
  findBelow(llvm::StringRef Top, llvm::StringRef Skipped, llvm::StringRef Name);
  std::optional<std::string> findNearest(llvm::StringRef Name,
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
