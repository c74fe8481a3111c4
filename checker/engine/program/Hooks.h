// Which of a class's constructors or call operators library code would choose.
#pragma once

#include "checker/engine/program/Program.h"

namespace cuptr::engine {

/// The best match for arguments of these types, or null if none is the best.
/// Role is Constructor, which covers copies and moves, or CallOperator.
const Entity *chooseHook(const Program &Whole, TypeRef Class,
                         ir::Hook::Role Role,
                         llvm::ArrayRef<TypeRef> Arguments);

/// Whether an argument of this type may be moved from.
bool isRvalue(TypeRef Type);

/// Whether a Class starts with a Base, or is one.
bool startsWith(TypeRef Class, TypeRef Base);

/// What a standard container holds, which its allocator tells. For a map, a
/// pair. Nothing if the type is incomplete, or is no such container.
TypeRef elementOfContainer(TypeRef Container);

/// Where `second` lies in a `std::pair`.
int64_t offsetOfSecond(TypeRef Pair);

} // namespace cuptr::engine
