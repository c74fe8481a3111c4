// The input is PTX or CUDA source, in which to look for the kernel `k`.

#include "checker/engine/program/KernelSource.h"

#include "llvm/ADT/StringExtras.h"

using namespace cuptr::engine;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (auto Kernel = findKernelIn(toStringRef(ArrayRef(Data, Size)), "k"))
    for (const KernelSignature::Parameter &Parameter : Kernel->Parameters)
      // The rules lay the parameters out with these.
      if (Parameter.Size < 0 || Parameter.Align < 1)
        std::abort();
  return 0;
}
