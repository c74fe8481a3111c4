// References into the IR of a program's modules.
#pragma once

#include "checker/ir/Module.h"

#include "llvm/ADT/StringRef.h"

namespace cuptr::engine {

enum class Side : uint8_t { Host, Device };

struct SourceRef {
  const ir::Module *Module = nullptr;
  ir::LocId Id = ir::None;

  explicit operator bool() const { return Id != ir::None; }
  const ir::Loc *operator->() const { return &Module->Locs[Id]; }
  bool isInProject() const {
    return *this && !Module->Files[(*this)->File].System;
  }
};

struct TypeRef {
  const ir::Module *Module = nullptr;
  ir::TypeId Id = ir::None;

  explicit operator bool() const { return Id != ir::None; }
  const ir::Type *operator->() const { return &Module->Types[Id]; }
  TypeRef other(ir::TypeId Other) const { return {Module, Other}; }
  TypeRef element() const { return other((*this)->Element); }
  /// The pointee, or the type itself if it is no reference.
  TypeRef referent() const { return (*this)->Reference ? element() : *this; }
  /// A library template's type argument, if it has that many.
  TypeRef argument(size_t Index) const {
    return other(Index < (*this)->Arguments.size() ? (*this)->Arguments[Index]
                                                   : ir::None);
  }
  bool is(ir::TypeKind Kind) const { return *this && (*this)->Kind == Kind; }
  bool isObject() const {
    return is(ir::TypeKind::Record) || is(ir::TypeKind::Array);
  }
};

/// The type and size of a scalar in memory.
struct Scalar {
  ir::TypeKind Kind = ir::TypeKind::Other;
  int64_t Size = 0;
  bool Signed = true;
  uint32_t PointeeAlign = 1;
  bool IsFlag = false; ///< A `bool` or an enumeration.

  static Scalar of(TypeRef Type) {
    return {Type->Kind, std::max<int64_t>(static_cast<int64_t>(Type->Size), 1),
            Type->Signed,
            Type.is(ir::TypeKind::Pointer) ? Type.element()->Align : 1,
            Type.is(ir::TypeKind::Bool) ||
                (Type.is(ir::TypeKind::Int) && !Type->Tag.empty())};
  }
  static Scalar pointer() { return {ir::TypeKind::Pointer, 8}; }
  static Scalar size() { return {ir::TypeKind::Int, 8, false}; }
  bool isPointer() const { return Kind == ir::TypeKind::Pointer; }
};

/// Whether an object of this type may have a pointer in it. Bytes may.
bool holdsPointers(TypeRef Type);

/// Every object of Type that starts at Offset inside it, outermost first, with
/// the path to each: ".rows[2]".
struct Subobject {
  TypeRef Type;
  std::string Path;
};
std::vector<Subobject> subobjectsAt(TypeRef Type, int64_t Offset);

} // namespace cuptr::engine
