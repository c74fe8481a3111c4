#include "checker/engine/base/Memo.h"

#include "checker/ir/Wire.h"

using namespace llvm;

namespace cuptr::engine {

Memo::Memo(StringRef Earlier) {
  // Room for a little more spares copying it all.
  Kept.reserve(Earlier.size() + Earlier.size() / 8);
  uint64_t Key = 0;
  for (StringRef Bytes;
       !Earlier.empty() && wire::decodeNext(Earlier, Key, Bytes);)
    Records[Key >> 1] = Bytes;
}

void Memo::keep(uint64_t Key, StringRef Bytes) {
  Kept += wire::encode(Key, Bytes);
}

} // namespace cuptr::engine
