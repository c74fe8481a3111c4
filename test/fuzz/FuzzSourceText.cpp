// The input is a source file as it was saved.

#include "checker/frontend/headers/LaunchBrackets.h"
#include "checker/support/SourceText.h"

#include "llvm/ADT/StringExtras.h"

using namespace cuptr;
using namespace cuptr::frontend;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Expected<std::string> Text = decodeText(toStringRef(ArrayRef(Data, Size)));
  if (!Text) {
    consumeError(Text.takeError());
    return 0;
  }
  std::string Joined = *Text;
  joinLaunchBrackets(Joined);
  if (Joined.size() != Text->size() ||
      count(Joined, '\n') != count(*Text, '\n'))
    std::abort();
  return 0;
}
