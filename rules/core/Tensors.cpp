#include "rules/core/Tensors.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace cuptr::engine;

namespace cuptr::rules {

const Step *tensorOf(const Target &T) {
  const Step *Move = T.History;
  while (Move && Move->Kind != Step::FromTensor)
    Move = Move->Previous;
  return Move;
}

static StringRef adviceFor(const Warning &Found, bool IsBlob) {
  StringRef Rule = Found.Result.Rule;
  const StringRef Message = Found.Result.Message;
  Rule.consume_front("cuptr-");
  if (IsBlob)
    return StringSwitch<StringRef>(Rule)
        .Case("host-pointer-to-kernel",
              "wrap the memory as a CPU tensor, and copy that with "
              "'.to(at::kCUDA)'")
        .Case("device-pointer-on-host",
              "give 'from_blob' options that name the device, and copy the "
              "tensor with '.cpu()' to read it")
        .Case("use-after-free",
              "'from_blob' does not own the memory; 'clone()' "
              "the tensor while that is alive")
        .Default("");
  if (Rule == "async-hazard")
    return Message.starts_with("'~Tensor'")
               ? "call 'record_stream' on the tensor, or keep it until that "
                 "stream has done"
           : Message.ends_with("in another stream")
               ? "queue the work on 'getCurrentCUDAStream()', or order the "
                 "streams with an event"
               : "synchronise the stream first, or copy without 'non_blocking'";
  const bool WasResized = Found.Traced.Now->Life.Releaser.starts_with("resize");
  return StringSwitch<StringRef>(Rule)
      .Case("host-pointer-to-kernel",
            "give its options a CUDA device, as an input's 'options()' does, "
            "or use what '.to(device)' returns")
      .Case("device-pointer-on-host",
            "read a copy from '.cpu()', or one value with '.item<T>()'")
      .Case("use-after-free",
            WasResized ? "take the pointer after 'resize_', which may move the "
                         "data"
                       : "keep the tensor in a variable until the work that "
                         "uses its pointer is queued")
      .Case("mismatched-free", "the tensor releases its own memory")
      .Case("uninitialized-memory",
            "make it with 'zeros' rather than 'empty', or fill it first")
      .Case("misaligned-cast",
            "a view keeps its offset, even through 'contiguous()'; test the "
            "address, or 'clone()' the tensor")
      .Default("");
}

void speakOfTensors(Warning &Found) {
  const Target &T = Found.Traced;
  const Step *Taken = T.Base ? tensorOf(T) : nullptr;
  if (!Taken)
    return;
  const Region &R = *T.Base;
  const bool IsAssumed = R.Kind == Region::Symbolic && R.Name == "data_ptr";
  const bool IsBlob =
      !IsAssumed &&
      !(R.Allocator && is_contained(R.Allocator->ReleasedBy, "~Tensor"));
  const std::string Name =
      Taken->Name.empty() ? "the tensor" : quoted(Taken->Name);

  // To a probe, the caching allocator's blocks are all one, and always alive.
  if (!IsBlob && is_contained({"cuptr-use-after-free", "cuptr-copy-overflow",
                               "cuptr-out-of-bounds", "cuptr-mismatched-free",
                               "cuptr-uninitialized-memory"},
                              Found.Result.Rule))
    Found.Result.Testable = {};

  std::string &Message = Found.Result.Message;
  const std::string Memory = describe(R);
  const bool IsAboutKind =
      Message.ends_with(": " + Memory) && !Taken->Detail.empty();
  if (const size_t At = Message.rfind(Memory); IsBlob && IsAboutKind)
    Message += "; " + Name + " " + Taken->Detail.str();
  else if (!IsBlob && At != std::string::npos)
    Message.replace(At, Memory.size(),
                    IsAboutKind           ? Name + " " + Taken->Detail.str()
                    : Taken->Name.empty() ? "the data of a tensor"
                                          : "the data of tensor " + Name);

  std::vector<Note> &Notes = Found.Result.Notes;
  llvm::erase_if(Notes, [&](const Note &N) {
    return IsAssumed && N.Message.ends_with(" by 'data_ptr'");
  });
  for (Note &N : Notes)
    if (N.Message == "released here by '~Tensor'")
      N.Message = "the last tensor that shares the memory dies here";
  // Every rule ends with its advice.
  if (const StringRef Advice = adviceFor(Found, IsBlob);
      !Advice.empty() && !Notes.empty()) {
    Notes.back().Message = Advice;
    Found.Result.Fix = {};
  }
}

} // namespace cuptr::rules
