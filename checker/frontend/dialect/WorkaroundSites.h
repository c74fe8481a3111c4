// Finds, in the text around an error, the place of its workaround. Each
// search yields an invalid location if the text is not of its kind.
#pragma once

#include "clang/Basic/SourceLocation.h"

namespace cuptr::frontend {

inline constexpr llvm::StringLiteral SharedKeyword = "__shared__";

/// The identifier that is spelled at Loc, or an empty string.
llvm::StringRef wordAt(const clang::SourceManager &SM,
                       clang::SourceLocation Loc);

/// The keyword in the declaration of the variable named at Name.
clang::SourceLocation findSharedKeyword(const clang::SourceManager &SM,
                                        clang::SourceLocation Name);

/// The blank before Next, if that starts an operand which follows another.
clang::SourceLocation findAsmGap(const clang::SourceManager &SM,
                                 clang::SourceLocation Next);

/// The `::`, `.` or `->` before `Member<`, in the name that Start is part of.
clang::SourceLocation findTemplateGap(const clang::SourceManager &SM,
                                      clang::SourceLocation Start,
                                      llvm::StringRef Member);

/// Operator, if it starts `= {}`.
clang::SourceLocation findEmptyAssignment(const clang::SourceManager &SM,
                                          clang::SourceLocation Operator);

/// The suffix of the string literal that Loc starts or ends, if it begins with
/// two underscores, as a literal operator's name may not.
clang::SourceLocation findReservedSuffix(const clang::SourceManager &SM,
                                         clang::SourceLocation Loc);

/// Whether the declaration of the function named at Name says `constexpr`.
bool isDeclaredConstexpr(const clang::SourceManager &SM,
                         clang::SourceLocation Name);

/// Whether Name is that of a function which CUDA sources get unasked.
bool isImplicitFunction(const clang::SourceManager &SM,
                        clang::SourceLocation Name);

} // namespace cuptr::frontend
