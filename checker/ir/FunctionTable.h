// A module's functions. Code is most of the IR, and an analysis needs little of
// it at a time, so it stays packed, and may stay on disk, until it is asked
// for.
#pragma once

#include "checker/ir/Function.h"

#include "llvm/ADT/Sequence.h"
#include <functional>
#include <optional>

namespace cuptr::ir {

class FunctionTable {
public:
  FunctionId add(const Function &F);
  void replace(FunctionId Id, const Function &F);

  size_t size() const { return Entries.size(); }
  auto ids() const { return llvm::seq<FunctionId>(0, size()); }
  /// Threads may load at the same time.
  Function load(FunctionId Id) const;
  /// Nothing if the bytes, which came from outside, are no function.
  std::optional<Function> tryLoad(FunctionId Id) const;
  SymbolId symbolOf(FunctionId Id) const { return Entries[Id].Symbol; }
  bool isArchDependent(FunctionId Id) const {
    return Entries[Id].ArchDependent;
  }

  /// Yields the Size bytes that start Distance before the end of the module's
  /// binary form.
  using Storage = std::function<std::string(uint64_t Distance, size_t Size)>;
  /// Gives up the table's own copy of the code, after which it is only read.
  void leaveIn(Storage Where);

  void transfer(auto &IO) { IO(Entries, Packed); }
  void transfer(auto &IO) const { IO(Entries, Packed); }

  struct Entry {
    SymbolId Symbol = None;
    bool ArchDependent = false;
    uint64_t Offset = 0, Size = 0; ///< In Packed.
  };

private:
  std::vector<Entry> Entries;
  std::string Packed;
  Storage Elsewhere;
  uint64_t SizeElsewhere = 0;
};

} // namespace cuptr::ir
