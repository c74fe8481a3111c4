// The machine as the driver and the operating system show it.
#pragma once

#include "runtime-validation/probes/Machine.h"

namespace cuptr::validation {

class ThisProcess final : public Machine {
public:
  ThisProcess();

  std::optional<Memory> memoryAt(CuptrWord Address) override;
  std::optional<CuptrWord> peek(CuptrWord Address, size_t Size) override;
  std::optional<CuptrWord> peekOnDevice(CuptrWord Address) override;
  std::optional<CuptrObject> heapBlockAt(CuptrWord Address) override;
  bool watchesHeap() override;
  std::optional<Kernel> kernel(CuptrWord Handle,
                               const std::string &Api) override;
  std::optional<bool> isInDevicePointerMode(CuptrWord Handle,
                                            const std::string &Api) override;
  bool deviceUsesPageableMemory() override;

  /// Whether this thread has a current context.
  bool hasContext();
  /// The name that Api's own documentation gives to a status.
  std::string statusName(int Status, const std::string &Api) const;

  std::vector<const CuptrModule *> Modules;

private:
  /// Of the latest context, for the thread that answers device code has none.
  int Device = 0;
  /// The kernel copies into a pipe from any readable address, and refuses the
  /// others without a signal.
  int Pipe[2] = {-1, -1};
};

} // namespace cuptr::validation
