// Holds data on disk, so that a scan's memory does not grow with the tree.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>

namespace cuptr::scan {

/// A file without a name: it goes when the scan does, however that ends.
/// Forked workers can read it.
class Spill {
public:
  struct Handle {
    std::string Digest;
    uint64_t Offset = 0, Size = 0;
    /// The data itself, if the disk had no room.
    std::shared_ptr<const std::string> Held;
  };

  Spill();
  Spill(const Spill &) = delete;
  ~Spill();

  Handle put(llvm::StringRef Bytes);
  llvm::Expected<std::string> get(const Handle &H) const {
    return get(H, 0, H.Size);
  }
  llvm::Expected<std::string> get(const Handle &H, uint64_t From,
                                  size_t Size) const;

private:
  int File = -1;
  uint64_t End = 0;
};

} // namespace cuptr::scan
