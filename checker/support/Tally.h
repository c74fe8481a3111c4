// Counts that all the workers of a scan share.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/xxhash.h"
#include <atomic>
#include <sys/mman.h>

namespace cuptr {

class Tally {
public:
  Tally() = default;
  Tally(const Tally &) = delete;
  ~Tally() { ::munmap(Counts, Bytes); }

  /// The new count. Now and then two keys share one.
  unsigned add(llvm::StringRef Key, unsigned Amount = 1) {
    return Counts == MAP_FAILED
               ? 0
               : std::atomic_ref(static_cast<unsigned *>(
                     Counts)[llvm::xxh3_64bits(Key) % Slots]) += Amount;
  }
  bool has(llvm::StringRef Key) { return add(Key, 0) != 0; }

private:
  static constexpr size_t Slots = 1 << 20, Bytes = Slots * sizeof(unsigned);

  void *Counts = ::mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
};

} // namespace cuptr
