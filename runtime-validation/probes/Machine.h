// What can be learnt about the running process, without disturbing it.
#pragma once

#include "checker/finding/Property.h"
#include "runtime-validation/probes/Interface.h"

#include <optional>
#include <string>
#include <vector>

namespace cuptr::validation {

/// The memory at an address.
struct Memory {
  MemoryKind Kind = MemoryKind::Unmapped;
  /// Its allocation, if the driver knows one.
  CuptrWord Begin = 0, Size = 0, Id = 0;

  bool isCudas() const { return Size != 0; }
};

struct Kernel {
  struct Parameter {
    size_t Offset = 0, Size = 0;
  };
  std::string Name; ///< Mangled.
  std::vector<Parameter> Parameters;
};

class Machine {
public:
  virtual ~Machine() = default;

  /// Nothing if the driver will not say, as after a fault.
  virtual std::optional<Memory> memoryAt(CuptrWord Address) = 0;
  /// Up to eight bytes of host memory, if they can be read.
  virtual std::optional<CuptrWord> peek(CuptrWord Address, size_t Size) = 0;
  virtual std::optional<CuptrWord> peekOnDevice(CuptrWord Address) = 0;
  virtual std::optional<CuptrObject> heapBlockAt(CuptrWord Address) = 0;
  virtual bool watchesHeap() = 0;
  /// Handle is what a function of the API named by Api takes for a kernel.
  virtual std::optional<Kernel> kernel(CuptrWord Handle,
                                       const std::string &Api) = 0;
  virtual std::optional<bool> isInDevicePointerMode(CuptrWord Handle,
                                                    const std::string &Api) = 0;
  virtual bool deviceUsesPageableMemory() = 0;
};

} // namespace cuptr::validation
