// The copy of the user's files.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <set>
#include <vector>

namespace cuptr::validation {

class Tree {
public:
  /// What lies under From is to lie under To.
  Tree(std::string From, std::string To)
      : From(std::move(From)), To(std::move(To)) {}

  /// Where the copy of Path is, from the top of the copy.
  std::string relative(llvm::StringRef Path) const;
  std::string copyOf(llvm::StringRef Path) const;
  bool covers(llvm::StringRef Path) const;

  /// Copies a file's contents, even if it is a link.
  llvm::Error copyFile(llvm::StringRef Path) const;
  /// Leaves out Except, version control and CMake's build folders, which would
  /// go on building from, and into, the original.
  llvm::Error copyFolder(llvm::StringRef Folder, llvm::StringRef Except) const;
  /// Copies the files and links at Paths, which lie in Root, but for those in
  /// CMake's build folders. A link out of Root is left out, unless it leads to
  /// one of the files Read.
  llvm::Error copySome(const std::set<std::string> &Paths, llvm::StringRef Root,
                       const std::set<std::string> &Read) const;

private:
  llvm::Error copyLink(llvm::StringRef Path) const;

  std::string From, To;
};

/// Makes the folders on the way, and replaces a link rather than following it.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

/// The files and links under Folder, as they are spelt from there, in order.
llvm::Expected<std::vector<std::string>> filesUnder(llvm::StringRef Folder);

/// Path as it is spelt from Folder.
std::string pathFrom(llvm::StringRef Folder, llvm::StringRef Path);

} // namespace cuptr::validation
