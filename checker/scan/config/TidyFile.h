// The part of .clang-tidy that concerns cuptr, read by clang-tidy's own parser.
#pragma once

#include "checker/scan/config/Limits.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuptr::scan {

inline constexpr llvm::StringLiteral TidyFileName = ".clang-tidy";

inline constexpr llvm::StringLiteral ModelsOption = "cuptr.Models";
inline constexpr llvm::StringLiteral PageableOption =
    "cuptr.PageableMemoryAccess";
inline constexpr llvm::StringLiteral StrictAlignmentOption =
    "cuptr-misaligned-cast.Strict";
inline constexpr llvm::StringLiteral ExcludeOption = "cuptr.Exclude";
inline constexpr llvm::StringLiteral AllowPartialOption = "cuptr.AllowPartial";

/// One file, merged with those that it inherits.
struct TidyFile {
  /// The files that were merged, the outermost first.
  std::vector<std::string> Paths;
  /// One glob an element.
  std::vector<std::string> Checks, WarningsAsErrors;
  std::vector<std::string> ExtraArgsBefore, ExtraArgs, RemovedArgs;
  std::string HeaderFilterRegex, ExcludeHeaderFilterRegex;
  bool PageableMemoryAccess = false, StrictAlignment = false;
  /// As written, and the folder that its paths start from.
  std::string Models, ModelsFolder;
  PathGlobs Exclude, AllowPartial;
};

/// What holds in Folder. If Rules are given, a misspelt one in `Checks` is an
/// error. A key that clang-tidy 22 does not know costs only a remark, since
/// projects keep files that were written for other versions.
llvm::Expected<TidyFile>
tidyFileFor(llvm::StringRef Folder, std::vector<std::string> &Remarks,
            llvm::ArrayRef<llvm::StringRef> Rules = {});

/// The globs in a comma-separated list.
std::vector<std::string> splitGlobs(llvm::StringRef List);

/// The paths in a value of `cuptr.Models`, which semicolons separate.
std::vector<std::string> splitModelPaths(llvm::StringRef List,
                                         llvm::StringRef Folder);

/// As a check of clang-tidy reads an option.
std::optional<bool> parseBoolean(llvm::StringRef Value);

} // namespace cuptr::scan
