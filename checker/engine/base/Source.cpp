#include "checker/engine/base/Source.h"

#include "llvm/ADT/STLExtras.h"

namespace cuptr::engine {

bool holdsPointers(TypeRef Type) {
  switch (Type ? Type->Kind : ir::TypeKind::Other) {
  case ir::TypeKind::Bool:
  case ir::TypeKind::Float:
    return false;
  case ir::TypeKind::Int:
    return Type->Size == 1;
  case ir::TypeKind::Array:
    return holdsPointers(Type.element());
  case ir::TypeKind::Record:
    // The fields of most library classes are not described.
    if (Type->Fields.empty())
      return Type->Size == 0 || Type->Size >= 8;
    return llvm::any_of(Type->Fields, [&](const ir::Field &F) {
      const TypeRef Inner = Type.other(F.Type);
      return Inner->Size >= 8 && holdsPointers(Inner);
    });
  default:
    return true;
  }
}

std::vector<Subobject> subobjectsAt(TypeRef Type, int64_t Offset) {
  std::vector<Subobject> Found;
  std::string Path;
  auto Position = static_cast<uint64_t>(Offset);
  while (Type && Position < Type->Size) {
    if (Position == 0)
      Found.push_back({Type, Path});
    if (Type.is(ir::TypeKind::Array) && Type.element()->Size) {
      Type = Type.element();
      Path += '[' + std::to_string(Position / Type->Size) + ']';
      Position %= Type->Size;
      continue;
    }
    auto Field = llvm::find_if(Type->Fields, [&](const ir::Field &F) {
      return Position >= F.Offset &&
             Position - F.Offset < Type.other(F.Type)->Size;
    });
    // Which member of a union is in use is not a matter of layout.
    if (Type->Union || Field == Type->Fields.end())
      break;
    if (!Field->Name.empty())
      Path += '.' + Field->Name;
    Position -= Field->Offset;
    Type = Type.other(Field->Type);
  }
  return Found;
}

} // namespace cuptr::engine
