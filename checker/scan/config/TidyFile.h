// The part of a .clang-tidy file that concerns cuptr.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cuptr::scan {

inline constexpr llvm::StringLiteral ModelsOption = "cuptr.Models";
inline constexpr llvm::StringLiteral PageableOption =
    "cuptr.PageableMemoryAccess";
inline constexpr llvm::StringLiteral StrictAlignmentOption =
    "cuptr-misaligned-cast.Strict";

struct TidyFile {
  bool InheritParentConfig = false;
  /// One glob an element.
  std::vector<std::string> Checks, WarningsAsErrors;
  std::vector<std::string> ExtraArgsBefore, ExtraArgs;
  std::optional<std::string> HeaderFilterRegex, ExcludeHeaderFilterRegex;
  std::optional<bool> PageableMemoryAccess, StrictAlignment;
  /// As written, and the folder that its paths start from.
  std::optional<std::string> Models;
  std::string ModelsFolder;

  /// Fills in from Parent as clang-tidy does: lists are joined, and this file's
  /// other values win.
  void inherit(const TidyFile &Parent);
};

/// A key that clang-tidy 22 refuses costs a remark and no more, since projects
/// keep files that were written for other versions.
llvm::Expected<TidyFile> parseTidyFile(llvm::StringRef Text,
                                       llvm::StringRef Path,
                                       std::vector<std::string> &Remarks);

/// What holds in Folder, by the nearest file and those that it inherits.
llvm::Expected<TidyFile> tidyFileFor(llvm::StringRef Folder,
                                     std::vector<std::string> &Remarks);

/// The globs in a comma-separated list.
std::vector<std::string> splitGlobs(llvm::StringRef List);

/// The paths in a value of `cuptr.Models`, which semicolons separate.
std::vector<std::string> splitModelPaths(llvm::StringRef List,
                                         llvm::StringRef Folder);

} // namespace cuptr::scan
