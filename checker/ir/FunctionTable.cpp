#include "checker/ir/FunctionTable.h"

#include "checker/ir/Serialization.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuptr::ir {

FunctionId FunctionTable::add(const Function &F) {
  Entries.emplace_back();
  replace(size() - 1, F);
  return size() - 1;
}

void FunctionTable::replace(FunctionId Id, const Function &F) {
  const std::string Bytes = serialise(F);
  Entries[Id] = {F.Symbol,     F.ArchDependent, Packed.size(),
                 Bytes.size(), Outlines.size(), xxh3_64bits(Bytes)};
  Packed += Bytes;
  Outlines += serialise(outlineOf(F));
}

std::optional<Function> FunctionTable::tryLoad(FunctionId Id) const {
  const Entry &E = Entries[Id];
  return Elsewhere ? readFunction(Elsewhere(E.Offset, E.Size))
                   : readFunction(StringRef(Packed).substr(E.Offset, E.Size));
}

Function FunctionTable::load(FunctionId Id) const {
  std::optional<Function> F = tryLoad(Id);
  if (!F)
    reportFatalUsageError("the IR was damaged after it had been read");
  return std::move(*F);
}

Outline FunctionTable::outline(FunctionId Id) const {
  return readOwnOutline(StringRef(Outlines).substr(Entries[Id].OutlineOffset));
}

bool FunctionTable::describes(FunctionId Id, const Function &F) const {
  return Entries[Id].Checksum == xxh3_64bits(serialise(F)) &&
         StringRef(Outlines)
             .substr(Entries[Id].OutlineOffset)
             .starts_with(serialise(outlineOf(F)));
}

} // namespace cuptr::ir
