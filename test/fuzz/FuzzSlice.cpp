// The input is a header, whose second half has also been removed from it.

#include "checker/report/fix/LexedFile.h"
#include "checker/report/slice/Slice.h"

#include "llvm/ADT/StringExtras.h"

using namespace cuptr::report;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Input = toStringRef(ArrayRef(Data, Size));
  const unsigned Half = Size / 2;
  LexedFile(Input).isWholeStatement(Input.substr(Half, 1));

  Statements Code;
  Code.addFile("/a.h", Input, Removal{Half, Input.substr(Half)});
  const cuptr::Finding F{.Where = {.File = "/a.h", .Length = Half}};
  SliceSearch Search(
      Code, [](const Statement &, StringRef) { return SliceSearch::Follow; });
  if (Search.finds(F, F.Where))
    std::abort();
  return 0;
}
