// What a path's name and place say about it.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cuptr {

enum class FileKind { Other, Cuda, Cxx, C, CudaHeader, Header };

/// By extension.
FileKind fileKind(llvm::StringRef Path);

inline bool isSource(FileKind Kind) {
  return Kind == FileKind::Cuda || Kind == FileKind::Cxx || Kind == FileKind::C;
}

/// Path from Base, with links and dots resolved as far as the path exists.
std::string realPath(llvm::StringRef Path, llvm::StringRef Base = ".");

/// Like realPath, but a file that is a link keeps its own name and folder: a
/// compiler looks for its includes there.
std::string sourcePath(llvm::StringRef Path, llvm::StringRef Base = ".");

std::string joinPath(llvm::StringRef Folder, llvm::StringRef Name);

/// Whether Path is Folder or lies in it.
bool isUnder(llvm::StringRef Path, llvm::StringRef Folder);

/// The longest path that both are under.
llvm::StringRef commonAncestor(llvm::StringRef A, llvm::StringRef B);

/// Grows with the folders that two paths share.
inline size_t nearness(llvm::StringRef A, llvm::StringRef B) {
  return commonAncestor(A, B).size();
}

/// The paths of the files and folders in Folder, sorted.
std::vector<std::string> entriesOf(llvm::StringRef Folder);

/// A file's text as the parser sees it, or nothing if it cannot be read.
std::string textOrEmpty(llvm::StringRef Path);

/// The top of the version-controlled tree that Folder is in.
std::optional<std::string> repositoryRoot(llvm::StringRef Folder);

/// Climbs from Folder for as long as the folder above has a build file.
llvm::StringRef topOfBuildFiles(llvm::StringRef Folder);

} // namespace cuptr
