#include "runtime-validation/probes/Blocks.h"

#include "runtime-validation/probes/Driver.h"

#include <algorithm>
#include <utility>

using std::to_string;

namespace cuptr::validation {

std::optional<Observation> Blocks::returned(int Status) {
  const CuptrWord Receiver = std::exchange(Expected, 0);
  if (!Receiver || Status)
    return std::nullopt;
  const Memory Block =
      Process.memoryAt(Process.peek(Receiver, sizeof Receiver).value_or(0))
          .value_or(Memory());
  if (!Block.isCudas())
    return std::nullopt;
  if (What.Says == Property::Leaked) {
    Made.push_back(Block);
    return std::nullopt;
  }
  // The block may be stream-ordered, and its first use in any stream.
  if (driver::call("cuCtxSynchronize") ||
      driver::call("cuMemsetD8_v2", Block.Begin,
                   static_cast<unsigned char>(CuptrPoison),
                   size_t{Block.Size}) ||
      driver::call("cuCtxSynchronize"))
    return Observation{Observation::Unsure,
                       "the new block could not be filled"};
  return std::nullopt;
}

bool Blocks::addFromKernel(CuptrWord Address, CuptrWord Size) {
  CuptrWord *const End = OfHeap.Addresses + OfHeap.Count;
  if (OfHeap.Count == CuptrWatchedBlocks ||
      std::find(OfHeap.Addresses, End, Address) != End)
    return false;
  OfHeap.Size = OfHeap.Count++ ? std::min(OfHeap.Size, Size) : Size;
  *End = Address;
  return true;
}

Observation Blocks::atExit() {
  if (OfHeap.Count) {
    const unsigned Answer = Process.Modules[0]->CountLiveBlocks(&OfHeap);
    if (!Answer)
      return {Observation::Unsure, "the device's heap could not be searched"};
    // A free block can go unfound in a heap that is in pieces, but not each
    // one.
    return {Answer - 1 == OfHeap.Count && OfHeap.Count > 1 ? Observation::Holds
                                                           : Observation::Fails,
            to_string(Answer - 1) + " of the first " + to_string(OfHeap.Count) +
                " blocks were still taken from the device's heap at the end"};
  }
  size_t Live = 0;
  CuptrWord Bytes = 0;
  for (const Memory &Block : Made)
    if (const std::optional<Memory> Now = Process.memoryAt(Block.Begin);
        Now && Now->isCudas() && Now->Id == Block.Id)
      ++Live, Bytes += Block.Size;
  void *Context = nullptr;
  unsigned Version = 0;
  driver::call("cuCtxGetCurrent", &Context);
  if (!Live && driver::call("cuCtxGetApiVersion", Context, &Version))
    return {Observation::Unsure,
            "the device was reset or had failed, so no block could be counted"};
  return {Live > 1 ? Observation::Holds : Observation::Fails,
          to_string(Live) + " of its " + to_string(Made.size()) +
              " blocks, with " + to_string(Bytes) +
              " bytes, were still allocated at the end"};
}

} // namespace cuptr::validation
