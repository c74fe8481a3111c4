// Kinds of function, on which the parser and the lowering must agree.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cuptr::frontend {

/// Whether Function, which a library defines, is one of the small templates
/// that merely move the user's values about. The others go by their models.
bool isTransparent(const clang::FunctionDecl &Function);

/// Whether Function is a kernel, or `__device__` alone.
bool isDeviceOnly(const clang::FunctionDecl &Function);

/// Device code is instantiated by the thousand, and counts only where it is
/// used.
bool isLoweredOnDemand(const clang::FunctionDecl &Function);

/// The file in which Function's name is written or expanded.
llvm::StringRef fileOf(const clang::FunctionDecl &Function);

} // namespace cuptr::frontend
