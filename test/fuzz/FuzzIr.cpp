// The input is a module or a unit's summary in binary form.

#include "checker/ir/Serialization.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace cuptr::ir;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Input = toStringRef(ArrayRef(Data, Size));
  consumeError(readSummary(Input).takeError());

  Expected<Module> M = readModule(Input);
  if (!M) {
    consumeError(M.takeError());
    return 0;
  }
  // What the reader accepts must be safe to walk, and must survive a rewrite.
  print(*M, nulls());
  if (!readModule(serialise(*M)))
    std::abort();
  return 0;
}
