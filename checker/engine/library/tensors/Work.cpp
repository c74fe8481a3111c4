// PyTorch's streams, and the work that its operations queue on them.
#include "checker/engine/library/tensors/Tensor.h"

using namespace llvm;
using namespace cuptr::engine::handlers;

namespace cuptr::engine::tensors {

/// Where the current stream is kept. An entry point is taken to start on the
/// default stream, which orders the most.
static const Value *placeOfStream(LibraryCall &C) {
  static const char Key = 0;
  const Value *&Place = C.Ongoing.Constants[{&Key, 0}];
  if (!Place)
    Place = C.Make.addressOf(
        C.Make.newRegion({.Kind = Region::Handle, .Starts = Region::Zero}));
  return Place;
}

static const Value *loadStream(LibraryCall &C, const Value *Address) {
  const Value *Handle = loadWord(C, C.S, Address, 0);
  return C.Mem.resolve(C.S, Handle).absent() ? C.Make.constant(0) : Handle;
}

const Value *currentStream(LibraryCall &C) {
  return loadStream(C, placeOfStream(C));
}

static const Lane *laneOf(LibraryCall &C, const Value *Handle) {
  return C.Ongoing.Order.laneOf(C.S, Handle, /*Caller=*/nullptr);
}

static Operand elementsOf(const Tensor &T) {
  return {T.C.Mem.resolve(T.C.S, T.data()), T.C.Details.Where};
}

static void use(const Tensor &T, bool Writes, bool IsQueued) {
  LibraryCall &C = T.C;
  const bool OnCuda = T.has(Tensor::Device, Cuda);
  const Operand Elements = elementsOf(T);
  const bool ByDevice =
      OnCuda || (IsQueued && Elements.Address.in(Space::Pinned));
  // Where its extent is not plain, the first byte stands for it.
  const Poly *Bytes =
      T.has(Tensor::Contiguous, true) ? T.bytes()->only() : nullptr;
  Bytes = Bytes ? Bytes : C.Make.Math.constant(1);
  if ((OnCuda || T.has(Tensor::Device, Cpu)) && !T.has(Tensor::Count, 0))
    C.Ongoing.Events.access(C.S, {.At = C.site(),
                                  .Through = Elements,
                                  .By = ByDevice ? Side::Device : Side::Host,
                                  .Writes = Writes,
                                  .Api = C.Callee.name(),
                                  .NullAllowed = true,
                                  .Bytes = Bytes,
                                  .Copies = true});
  if (Writes)
    C.Mem.forget(C.S, C.Mem.resolve(C.S, T.base()), ToEnd);
}

void operate(LibraryCall &C, ArrayRef<Tensor> Read, const Tensor *Written,
             bool HostWaits) {
  auto AnyIs = [&](function_ref<bool(const Tensor &)> Test) {
    return any_of(Read, Test) || (Written && Test(*Written));
  };
  const bool IsQueued =
      AnyIs([](const Tensor &T) { return T.has(Tensor::Device, Cuda); });
  Backlog &Queued = C.S.World.Queued;
  if (!IsQueued &&
      AnyIs([](const Tensor &T) { return !T.has(Tensor::Device, Cpu); }))
    Queued.finish();

  // What an operation reads is a result that the program uses.
  if (!Read.empty())
    C.Ongoing.Unwritten.noteUnseenReads();
  const size_t Mark = C.Ongoing.Touches.mark();
  for (const Tensor &T : Read)
    use(T, /*Writes=*/false, IsQueued);
  if (Written)
    use(*Written, /*Writes=*/true, IsQueued);
  if (!IsQueued)
    return;
  const Lane *Stream = laneOf(C, currentStream(C));
  C.Ongoing.Order.submit(C.S, {C.site(), C.Callee.name(), Stream}, Mark);
  // A copy to or from pageable memory is not left pending.
  if (Stream && (HostWaits || AnyIs([](const Tensor &T) {
                   return !T.has(Tensor::Device, Cuda) &&
                          !T.has(Tensor::Pinned, true);
                 })))
    Queued.finish(Stream);
}

void recycle(const Tensor &T, const Value *Place) {
  LibraryCall &C = T.C;
  if (C.S.World.Queued.isEmpty())
    return;
  const size_t Mark = C.Ongoing.Touches.mark();
  C.Ongoing.Touches.note(
      C.S, elementsOf(T),
      {.At = C.site(), .Api = C.method(), .Does = Touch::Release});
  C.Ongoing.Order.submit(
      C.S, {C.site(), C.method(), laneOf(C, loadStream(C, Place))}, Mark);
}

} // namespace cuptr::engine::tensors

namespace cuptr::engine::handlers {

using namespace tensors;

/// A stream object has its handle where PyTorch keeps its number.
static const Value *handleIn(LibraryCall &C, const Value *Object) {
  return C.Make.offset(Object, 8);
}

static const Value *streamOf(LibraryCall &C, const Actual &Given) {
  const Actual Inner = unwrap(C, Given);
  if (!Inner.Held)
    return currentStream(C);
  const TypeRef Type = typeOf(Inner);
  if (Type->Tag == "CUstream_st")
    return Inner.Held;
  return StringRef(Type->Tag).ends_with("Stream")
             ? loadStream(C, handleIn(C, Inner.Held))
             : C.Make.unknown(Scalar::pointer());
}

/// A guard keeps the stream to go back to.
static void streamGuard(LibraryCall &C) {
  const StringRef Method = C.method();
  const Value *Self = C.Arguments[0].Held;
  if (Method.starts_with("~"))
    return storeWords(C, placeOfStream(C), loadStream(C, Self));
  if (Method.ends_with("Guard"))
    storeWords(C, Self, currentStream(C));
  if (C.Arguments.size() > 1)
    storeWords(C, placeOfStream(C), streamOf(C, C.Arguments.back()));
  else if (Method == "reset")
    storeWords(C, placeOfStream(C), loadStream(C, Self));
}

void tensorInert(LibraryCall &C) {
  C.claimArguments();
  if (C.Callee.name().contains("Guard::"))
    C.S.World.Process.forgetContext();
}

void tensorStream(LibraryCall &C) {
  C.claimArguments();
  const StringRef Method = C.method();
  if (C.Callee.name().contains("Guard::"))
    return streamGuard(C);
  if (Method == "aoti_torch_get_current_cuda_stream") {
    C.Result = C.Make.constant(0);
    return storeWords(C, C.Arguments[1].Held, currentStream(C));
  }
  if (Method == "setCurrentCUDAStream")
    return storeWords(C, placeOfStream(C), streamOf(C, C.Arguments[0]));

  if (Method == "synchronize" || Method == "stream_synchronize") {
    const Lane *Awaited = laneOf(C, streamOf(C, C.Arguments[0]));
    return Awaited ? C.S.World.Queued.finish(Awaited)
                   : C.S.World.Queued.finish();
  }

  const bool Constructs = Method == "CUDAStream";
  const Value *Handle =
      Method == "getCurrentCUDAStream"   ? currentStream(C)
      : Method == "getDefaultCUDAStream" ? C.Make.constant(0)
      : Method == "getStreamFromPool"
          ? C.newHandle()
          : streamOf(C, Constructs ? C.Arguments.back() : C.Arguments[0]);
  if (Method == "getStreamFromPool")
    C.Ongoing.Order.create(Handle, Lane::NonBlocking);
  const Value *Object =
      Constructs ? C.Arguments[0].Held : C.Details.ResultAddress;
  C.Result = Object ? Values::opaque() : Handle;
  if (!Object)
    return;
  C.Mem.forget(C.S, C.Mem.resolve(C.S, Object), 8);
  storeWords(C, handleIn(C, Object), Handle);
}

} // namespace cuptr::engine::handlers
