#include "checker/engine/program/Program.h"

using namespace llvm;

namespace cuptr::engine {

StringRef Entity::unqualifiedName() const {
  const StringRef Name = name();
  const size_t Scope = Name.take_front(Name.find("operator")).rfind("::");
  return Scope == StringRef::npos ? Name : Name.drop_front(Scope + 2);
}

SmallVector<const Body *, 2> Entity::bodies() const {
  SmallVector<const Body *, 2> Result;
  if (HostBody)
    Result.push_back(HostBody);
  if (DeviceBody && DeviceBody != HostBody)
    Result.push_back(DeviceBody);
  return Result;
}

bool Entity::isThirdParty() const {
  const StringRef Name = Declaration->Qualified;
  return Name.contains("::") &&
         none_of(ArrayRef<StringRef>{"std::", "__", "thrust::", "cub::"},
                 [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

bool Entity::takesRvalue(size_t Position) const {
  return Position < Declaration->Parameters.size() &&
         StringRef(type(Declaration->Parameters[Position].Type)->Name)
             .ends_with("&&");
}

} // namespace cuptr::engine
