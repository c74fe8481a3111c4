#include "checker/ir/FunctionTable.h"

#include "checker/ir/Serialization.h"

#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

namespace cuptr::ir {

FunctionId FunctionTable::add(const Function &F) {
  Entries.emplace_back();
  replace(size() - 1, F);
  return size() - 1;
}

void FunctionTable::replace(FunctionId Id, const Function &F) {
  const std::string Bytes = serialise(F);
  Entries[Id] = {F.Symbol, F.ArchDependent, Packed.size(), Bytes.size()};
  Packed += Bytes;
}

std::optional<Function> FunctionTable::tryLoad(FunctionId Id) const {
  const Entry &E = Entries[Id];
  return Elsewhere ? readFunction(Elsewhere(SizeElsewhere - E.Offset, E.Size))
                   : readFunction(StringRef(Packed).substr(E.Offset, E.Size));
}

Function FunctionTable::load(FunctionId Id) const {
  std::optional<Function> F = tryLoad(Id);
  if (!F)
    reportFatalUsageError("the IR was damaged after it had been read");
  return std::move(*F);
}

void FunctionTable::leaveIn(Storage Where) {
  Elsewhere = std::move(Where);
  SizeElsewhere = Packed.size();
  std::string().swap(Packed);
}

} // namespace cuptr::ir
