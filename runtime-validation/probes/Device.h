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

static __device__ __forceinline__ void testBounds(volatile CuptrWatch &Watch,
                                                  CuptrWord Address) {
  // The same code may be given another variable, which lies further off.
  const long long Near = 1 << 20;
  extern __shared__ char CuptrDynamicShared[];
  CuptrWord Begin = Watch.Begin, Size = Watch.Size;
  if (Watch.Test == CuptrWatch::CuptrInDynamicShared) {
    unsigned Bytes;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(Bytes));
    Begin = (CuptrWord)(char *)CuptrDynamicShared + Watch.Zero, Size = Bytes;
  }
  const long long Offset = Address - Begin,
                  Beyond = Offset + Watch.Width - Size;
  if (Begin && (Offset < 0 || Beyond > 0) && Offset > -Near && Beyond < Near)
    consult(Watch, CuptrMailbox::CuptrOutside, Offset, Size);
}

/// A narrower value could be the poison by chance, so its whole word counts.
static __device__ __forceinline__ bool isPoisoned(CuptrWord Address) {
  return *(const volatile unsigned *)(Address & ~3ULL) ==
         CuptrPoison * 0x01010101U;
}

/// Every thread has the variable at the same address.
static __device__ __forceinline__ void setBounds(int Claim, CuptrWord Begin,
                                                 CuptrWord Size) {
  if (Claim < 0)
    return;
  volatile CuptrWatch &Watch = Watches[Claim];
  Watch.Size = Size;
  Watch.Begin = Begin + Watch.Zero;
}

static __device__ __forceinline__ void allocated(int Claim, CuptrWord Address) {
  if (Claim >= 0 && Watches[Claim].Box && Address)
    consult(Watches[Claim], CuptrMailbox::CuptrAllocated, Address,
            ((volatile CuptrWatch &)Watches[Claim]).Size);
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
  if (Watch.Test == CuptrWatch::CuptrIsPoisoned && !isPoisoned(Address))
    return;
  if (Watch.Test == CuptrWatch::CuptrInVariable ||
      Watch.Test == CuptrWatch::CuptrInDynamicShared)
    return testBounds(Watch, Address);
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
  if (Watch.Test == CuptrWatch::CuptrInVariable) {
    if (Event == CuptrMailbox::CuptrDeclared)
      setBounds(Claim, Address, Size);
  } else if (Watch.Box && isFirstThread())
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

#ifdef CUPTR_POISONS_SHARED
/// A block finds in shared memory what the one before it left there.
static __global__ void fillSharedMemory(unsigned Words) {
  extern __shared__ unsigned CuptrSharedWords[];
  for (unsigned Word = threadIdx.x; Word < Words; Word += blockDim.x)
    ((volatile unsigned *)CuptrSharedWords)[Word] = CuptrPoison * 0x01010101U;
}

static int poisonSharedMemory() {
  int Device = 0, Bytes = 0, Processors = 0;
  cudaGetDevice(&Device);
  cudaDeviceGetAttribute(&Bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                         Device);
  cudaDeviceGetAttribute(&Processors, cudaDevAttrMultiProcessorCount, Device);
  cudaFuncSetAttribute(fillSharedMemory,
                       cudaFuncAttributeMaxDynamicSharedMemorySize, Bytes);
  fillSharedMemory<<<8 * Processors, 256, Bytes>>>(Bytes / 4);
  return cudaDeviceSynchronize() == cudaSuccess;
}
#else
static int poisonSharedMemory() { return 0; }
#endif

#ifdef CUPTR_WATCHES_DEVICE_HEAP
static __device__ unsigned LiveBlocks;

/// Takes all that the heap has left. A block that it never gets is not free.
static __global__ void drainHeap(CuptrBlocks Blocks) {
  const CuptrWord Size =
      Blocks.Size < sizeof(void *) ? sizeof(void *) : Blocks.Size;
  unsigned Free = 0;
  void *Latest = nullptr;
  while (void *Next = malloc(Size)) {
    *(void **)Next = Latest;
    Latest = Next;
    for (unsigned Index = 0; Index < Blocks.Count; ++Index)
      if ((CuptrWord)Next - Blocks.Addresses[Index] + Size - 1 < 2 * Size - 1)
        Free |= 1U << Index;
  }
  while (void *Next = Latest) {
    Latest = *(void **)Next;
    free(Next);
  }
  LiveBlocks = Blocks.Count - __popc(Free);
}

static unsigned countLiveBlocks(const CuptrBlocks *Blocks) {
  unsigned Live = 0;
  drainHeap<<<1, 1>>>(*Blocks);
  return cudaMemcpyFromSymbol(&Live, LiveBlocks, sizeof Live) ? 0 : Live + 1;
}
#else
static unsigned countLiveBlocks(const CuptrBlocks *) { return 0; }
#endif

__attribute__((constructor(102))) static void addModule() {
  static const CuptrModule Module = {findWatches, findFunction, errorName,
                                     poisonSharedMemory, countLiveBlocks};
  CUPTR_TELL(AddModule, &Module);
}

} // namespace cuptr_probe
