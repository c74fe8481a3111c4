// The device's half of the probes, and what lets the probe library reach it.
#pragma once
#pragma GCC system_header

namespace cuptr_probe {

static __device__ CuptrWatch Watches[CUPTR_CLAIMS];

#ifdef __CUDA_ARCH__

static __device__ __forceinline__ unsigned spaceOf(CuptrWord Address) {
  const void *Generic = (const void *)Address;
  return __isLocal(Generic)      ? CuptrLocal
         : __isShared(Generic)   ? CuptrShared
         : __isConstant(Generic) ? CuptrConstant
                                 : CuptrGlobal;
}

static __device__ __forceinline__ CuptrWord nanoseconds() {
  CuptrWord Now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(Now));
  return Now;
}

static __device__ __forceinline__ bool isFirstThread() {
  return !(threadIdx.x | threadIdx.y | threadIdx.z | blockIdx.x | blockIdx.y |
           blockIdx.z);
}

static __device__ __forceinline__ bool isCleared(volatile CuptrWatch &Watch,
                                                 CuptrWord Address) {
  for (unsigned Range = 0; Range < CuptrClearedRanges; ++Range)
    if (Address >= Watch.Cleared[Range][0] && Address < Watch.Cleared[Range][1])
      return true;
  return false;
}

/// The caller holds the lock. The wait is bounded, so that a host that is gone
/// or busy cannot hang the GPU.
static __device__ __forceinline__ void ask(volatile CuptrWatch &Watch,
                                           CuptrMailbox::CuptrEvent Event,
                                           CuptrWord Address, CuptrWord Size) {
  const CuptrWord Patience = 3000000000ULL;
  volatile CuptrMailbox &Box = *Watch.Box;
  CuptrWord Grid;
  asm("mov.u64 %0, %%gridid;" : "=l"(Grid));
  Box.Event = Event;
  Box.Space = spaceOf(Address);
  Box.Address = Address, Box.Size = Size, Box.Grid = Grid;
  Box.Block[0] = blockIdx.x, Box.Thread[0] = threadIdx.x;
  Box.Block[1] = blockIdx.y, Box.Thread[1] = threadIdx.y;
  Box.Block[2] = blockIdx.z, Box.Thread[2] = threadIdx.z;
  __threadfence_system();
  Box.State = CuptrMailbox::CuptrAsked;
  __threadfence_system();
  for (const CuptrWord Start = nanoseconds();
       Box.State != CuptrMailbox::CuptrAnswered;)
    if (nanoseconds() - Start > Patience) {
      Watch.Reply = Watch.Unanswered;
      return;
    }
  __threadfence_system();
  Watch.Reply = Box.Reply;
  if (Box.ClearedBegin == Box.ClearedEnd)
    return;
  const unsigned Next = Watch.NextCleared;
  Watch.NextCleared = (Next + 1) % CuptrClearedRanges;
  // Other threads read this range meanwhile, and must find it empty or whole.
  Watch.Cleared[Next][1] = 0;
  __threadfence();
  Watch.Cleared[Next][0] = Box.ClearedBegin;
  __threadfence();
  Watch.Cleared[Next][1] = Box.ClearedEnd;
}

/// No thread gets past a doubtful address until the host has seen one.
static __device__ __forceinline__ void consult(volatile CuptrWatch &Watch,
                                               CuptrMailbox::CuptrEvent Event,
                                               CuptrWord Address,
                                               CuptrWord Size) {
  const bool IsUse = Event == CuptrMailbox::CuptrUsed;
  for (bool Done = false; !Done;) {
    Done = Watch.Reply != CuptrMailbox::CuptrGoOn ||
           (IsUse && isCleared(Watch, Address));
    if (Done || atomicCAS((unsigned *)&Watch.Lock, 0, 1) != 0)
      continue;
    __threadfence();
    if (Watch.Reply == CuptrMailbox::CuptrGoOn &&
        !(IsUse && isCleared(Watch, Address)))
      ask(Watch, Event, Address, Size);
    __threadfence();
    atomicExch((unsigned *)&Watch.Lock, 0);
    Done = true;
  }
  if (Watch.Reply == CuptrMailbox::CuptrStop)
    __trap();
}

static __device__ __forceinline__ void use(int Claim, CuptrWord Address) {
  if (Claim < 0)
    return;
  volatile CuptrWatch &Watch = Watches[Claim];
  if (!Watch.Box || !Watch.Spaces)
    return;
  if (!Watch.Reached) {
    Watch.Box->Reached = 1;
    __threadfence_system();
    Watch.Reached = 1;
  }
  Address += Watch.Zero;
  if ((spaceOf(Address) & Watch.Spaces) &&
      (!Watch.Align || (Address & (Watch.Align - 1))) &&
      (!Watch.FirstThreadOnly || isFirstThread()))
    consult(Watch, CuptrMailbox::CuptrUsed, Address, 0);
}

/// The load is volatile, or the compiler would use what it knows of the object.
static __device__ __forceinline__ void useWordAt(int Claim, CuptrWord Address) {
  use(Claim, *(const volatile CuptrWord *)Address);
}

/// A variable has the same address in every thread, so one speaks for all.
static __device__ __forceinline__ void mention(int Claim,
                                               CuptrMailbox::CuptrEvent Event,
                                               CuptrWord Address,
                                               CuptrWord Size) {
  if (Claim < 0)
    return;
  volatile CuptrWatch &Watch = Watches[Claim];
  if (Watch.Box && isFirstThread())
    consult(Watch, Event, Address + Watch.Zero, Size);
}

#endif // __CUDA_ARCH__

/// A failed query must not leave an error for the program to find.
struct Query {
  bool WasClean = cudaPeekAtLastError() == cudaSuccess;
  void *Result = nullptr;

  CuptrWord answer(cudaError_t Status) {
    if (Status != cudaSuccess && WasClean)
      cudaGetLastError();
    return Status == cudaSuccess ? (CuptrWord)Result : 0;
  }
};

static CuptrWord findWatches() {
  Query Ask;
  return Ask.answer(cudaGetSymbolAddress(&Ask.Result, Watches));
}

static CuptrWord findFunction(CuptrWord Kernel) {
  Query Ask;
  return Ask.answer(
      cudaGetFuncBySymbol((cudaFunction_t *)&Ask.Result, (const void *)Kernel));
}

static const char *errorName(int Status) {
  return cudaGetErrorName((cudaError_t)Status);
}

__attribute__((constructor(102))) static void addModule() {
  static const CuptrModule Module = {findWatches, findFunction, errorName};
  CUPTR_TELL(AddModule, &Module);
}

} // namespace cuptr_probe
