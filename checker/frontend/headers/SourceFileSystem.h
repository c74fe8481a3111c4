// The disk as Clang is allowed to see it.
#pragma once

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace cuptr::frontend {

/// Serves the project's files decoded and with their launch brackets joined,
/// hides whatever is not a regular text file, and records each file that is
/// asked for. A file is read once, so every pass of a parse sees the same text.
class SourceFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  SourceFileSystem() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  /// Files under Dir are known to be plain text and are served as they are.
  void addLibraryDir(llvm::StringRef Dir);

  /// The text that Clang gets for Path, or null.
  const std::string *text(llvm::StringRef Path);

  /// Overwrites part of a file's text. Positions in it stay what they were.
  void patch(llvm::StringRef Path, size_t Offset, llvm::StringRef Replacement);

  /// Gives Path a new text. Clang must not have seen the old one.
  void replaceOnce(llvm::StringRef Path,
                   llvm::function_ref<std::string(llvm::StringRef Old)> Text);

  /// Why a file whose path ends in Name was hidden, or an empty string.
  llvm::StringRef whyHidden(llvm::StringRef Name) const;

  void addDependency(llvm::StringRef Path);
  std::vector<std::string> dependencies() const;
  /// For each path outside the libraries that was read, the digest of its
  /// bytes on disk.
  const std::map<std::string, std::string> &digests() const { return Digests; }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  struct Source {
    std::string Digest;
    std::string Text;
    bool IsReplaced = false;
  };

  bool isLibraryFile(llvm::StringRef Path) const;
  llvm::Expected<Source *> load(const std::string &Path,
                                llvm::sys::fs::UniqueID Identity);

  std::vector<std::string> LibraryDirs;
  /// By identity, as one file may be reached by several paths.
  std::map<llvm::sys::fs::UniqueID, Source> Texts;
  /// A path keeps its first answer, even if the file is replaced meanwhile.
  llvm::StringMap<llvm::vfs::Status> Served;
  std::map<std::string, std::string> Hidden, Digests;
  llvm::StringSet<> Dependencies;
};

} // namespace cuptr::frontend
