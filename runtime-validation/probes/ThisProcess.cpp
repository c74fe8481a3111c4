#include "runtime-validation/probes/ThisProcess.h"

#include "runtime-validation/probes/Driver.h"

#include <algorithm>
#include <cctype>
#include <fcntl.h>
#include <unistd.h>

namespace cuptr::validation {

/// "cuda", "cu", "cublas"
static std::string libraryOf(const std::string &Api) {
  return {Api.begin(), std::find_if_not(Api.begin(), Api.end(), [](char C) {
            return std::islower(static_cast<unsigned char>(C));
          })};
}

ThisProcess::ThisProcess() {
  if (pipe2(Pipe, O_CLOEXEC | O_NONBLOCK) != 0)
    Pipe[0] = Pipe[1] = -1;
}

bool ThisProcess::hasContext() {
  void *Context = nullptr;
  driver::call("cuCtxGetCurrent", &Context);
  if (Context)
    driver::call("cuCtxGetDevice", &Device);
  return Context;
}

std::optional<CuptrWord> ThisProcess::peek(CuptrWord Address, size_t Size) {
  CuptrWord Value = 0;
  const ssize_t Written = write(Pipe[1], reinterpret_cast<void *>(Address),
                                std::min(Size, sizeof Value));
  if (Written <= 0 ||
      read(Pipe[0], &Value, Written) != static_cast<ssize_t>(Size))
    return std::nullopt;
  return Value;
}

std::optional<CuptrWord> ThisProcess::peekOnDevice(CuptrWord Address) {
  CuptrWord Value = 0;
  if (driver::call("cuMemcpyDtoH_v2", &Value, Address, sizeof Value))
    return std::nullopt;
  return Value;
}

std::optional<Memory> ThisProcess::memoryAt(CuptrWord Address) {
  enum { Type = 2, BufferId = 7, IsManaged = 8, Start = 11, Size = 12 };
  enum { HostType = 1 };
  int Attributes[] = {Type, BufferId, IsManaged, Start, Size};
  unsigned HasType = 0, Managed = 0;
  Memory Found;
  void *Results[] = {&HasType, &Found.Id, &Managed, &Found.Begin, &Found.Size};
  const int Status =
      driver::call("cuPointerGetAttributes", unsigned{std::size(Attributes)},
                   Attributes, Results, Address);
  // Before the driver starts, it has no memory.
  if (Pipe[0] < 0 ||
      (Status != driver::Success && Status != driver::NotInitialized &&
       Status != driver::InvalidValue))
    return std::nullopt;
  if (!HasType)
    return Memory{peek(Address, 1) ? MemoryKind::Pageable
                                   : MemoryKind::Unmapped};
  Found.Kind = Managed               ? MemoryKind::Managed
               : HasType == HostType ? MemoryKind::Pinned
                                     : MemoryKind::Device;
  // The attributes give a pool's whole reservation; this needs a context.
  if (Memory Exact;
      hasContext() && !driver::call("cuMemGetAddressRange_v2", &Exact.Begin,
                                    &Exact.Size, Address))
    Found.Begin = Exact.Begin, Found.Size = Exact.Size;
  return Found;
}

using HeapQuery = bool(CuptrWord, CuptrObject *);

static HeapQuery *heapQuery() {
  return reinterpret_cast<HeapQuery *>(dlsym(RTLD_DEFAULT, "cuptrHeapBlock"));
}

bool ThisProcess::watchesHeap() { return heapQuery(); }

std::optional<CuptrObject> ThisProcess::heapBlockAt(CuptrWord Address) {
  CuptrObject Block{};
  if (!watchesHeap() || !heapQuery()(Address, &Block))
    return std::nullopt;
  return Block;
}

std::optional<Kernel> ThisProcess::kernel(CuptrWord Handle,
                                          const std::string &Api) {
  if (libraryOf(Api) != "cu")
    Handle = Modules.empty() ? 0 : Modules[0]->Function(Handle);
  // The driver launches a CUkernel as well as a CUfunction.
  for (const std::string Prefix : {"cuFunc", "cuKernel"}) {
    const char *Name = nullptr;
    if (!Handle || driver::call((Prefix + "GetName").c_str(), &Name, Handle))
      continue;
    Kernel Found{Name, {}};
    Kernel::Parameter Next;
    int Status;
    while (!(Status = driver::call((Prefix + "GetParamInfo").c_str(), Handle,
                                   Found.Parameters.size(), &Next.Offset,
                                   &Next.Size)))
      Found.Parameters.push_back(Next);
    if (Status == driver::InvalidValue)
      return Found;
  }
  return std::nullopt;
}

std::optional<bool> ThisProcess::isInDevicePointerMode(CuptrWord Handle,
                                                       const std::string &Api) {
  for (const char *Suffix : {"GetPointerMode_v2", "GetPointerMode"}) {
    auto *Get = reinterpret_cast<int (*)(CuptrWord, int *)>(
        dlsym(RTLD_DEFAULT, (libraryOf(Api) + Suffix).c_str()));
    if (int Mode = 0; Get && Get(Handle, &Mode) == 0)
      return Mode != 0;
  }
  return std::nullopt;
}

bool ThisProcess::deviceUsesPageableMemory() {
  int Uses = 0;
  hasContext();
  driver::call("cuDeviceGetAttribute", &Uses, driver::PageableMemoryAccess,
               Device);
  return Uses;
}

std::string ThisProcess::statusName(int Status, const std::string &Api) const {
  const std::string Library = libraryOf(Api);
  if ((Library == "cuda" || Library == "cub") && !Modules.empty())
    return Modules[0]->ErrorName(Status);
  // The runtime and the driver number their errors alike.
  if (Library == "cuda" || Library == "cu")
    return driver::errorName(Status);
  return "status " + std::to_string(Status);
}

} // namespace cuptr::validation
