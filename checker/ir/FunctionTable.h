// A module's functions. Code is most of the IR, and an analysis needs little of
// it at a time, so it stays packed, and may stay on disk, until it is asked
// for. The outlines are always at hand.
#pragma once

#include "checker/ir/Outline.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringRef.h"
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
  Outline outline(FunctionId Id) const;
  /// Of the packed code, so it covers the indices that this uses.
  uint64_t checksumOf(FunctionId Id) const { return Entries[Id].Checksum; }
  /// Whether the outline and the checksum are those of F.
  bool describes(FunctionId Id, const Function &F) const;

  // The binary form is the index, and apart from that the code.
  void transferIndex(auto &IO) { IO(Entries, Outlines); }
  void transferIndex(auto &IO) const { IO(Entries, Outlines); }
  llvm::StringRef code() const { return Packed; }
  void setCode(llvm::StringRef Bytes) { Packed = Bytes; }
  using Storage = std::function<std::string(uint64_t Offset, size_t Size)>;
  /// The table can then only be read.
  void setCode(Storage Where) { Elsewhere = std::move(Where); }

  struct Entry {
    SymbolId Symbol = None;
    bool ArchDependent = false;
    uint64_t Offset = 0, Size = 0; ///< In Packed.
    uint64_t OutlineOffset = 0;    ///< In Outlines.
    uint64_t Checksum = 0;
  };

private:
  std::vector<Entry> Entries;
  std::string Packed, Outlines;
  Storage Elsewhere;
};

} // namespace cuptr::ir
