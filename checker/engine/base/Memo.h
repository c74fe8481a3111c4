// Results that are kept from one analysis of a program to the next. A key
// covers all that its result depends on.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuptr::engine {

class Memo {
public:
  /// Earlier is what finish() gave for the same options and models, or empty.
  /// It must outlive this.
  explicit Memo(llvm::StringRef Earlier);

  /// Empty if the earlier analysis kept nothing under Key.
  llvm::StringRef lookup(uint64_t Key) const {
    return Records.lookup(Key >> 1);
  }
  /// What is not kept, or kept again, is forgotten.
  void keep(uint64_t Key, llvm::StringRef Bytes);
  std::string finish() && { return std::move(Kept); }

private:
  /// Without a key's last bit, since the largest keys are the map's own.
  llvm::DenseMap<uint64_t, llvm::StringRef> Records;
  std::string Kept;
};

} // namespace cuptr::engine
