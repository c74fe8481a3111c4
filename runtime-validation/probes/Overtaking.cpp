#include "runtime-validation/probes/Overtaking.h"

#include "runtime-validation/probes/Driver.h"

#include <chrono>
#include <utility>

namespace cuptr::validation {

constexpr std::chrono::milliseconds Delay(400);
/// So many delays keep well within a run's time limit.
constexpr unsigned MostDelays = 12;

static bool isOver(void *Event) {
  return driver::call("cuEventQuery", Event) != driver::NotReady;
}

const Overtaking::Call *Overtaking::unfinished(CuptrWord Begin,
                                               CuptrWord Size) {
  for (; !Earlier.empty() && isOver(Earlier.front().Done); Earlier.pop_front())
    driver::call("cuEventDestroy_v2", Earlier.front().Done);
  for (const Call &Next : Earlier)
    if ((!Next.Pointer || Next.Pointer - Begin < Size) && !isOver(Next.Done))
      return &Next;
  return nullptr;
}

const Overtaking::Call *Overtaking::unfinishedAt(CuptrWord Address) {
  if (!Address || Earlier.empty())
    return unfinished(0, ~CuptrWord{0});
  const Memory In = On.memoryAt(Address).value_or(Memory());
  return In.isCudas() ? unfinished(In.Begin, In.Size) : unfinished(Address, 1);
}

/// Both libraries have a C function that takes a key and gives a stream.
template <typename Key>
static bool askForStream(void *Library, const char *Name, Key Of,
                         CuptrWord &Stream) {
  auto *Get = reinterpret_cast<int (*)(Key, CuptrWord *)>(dlsym(Library, Name));
  return Get && Get(Of, &Stream) == 0;
}

std::optional<Observation> Overtaking::begin(bool IsLater, CuptrWord Stream,
                                             CuptrStreamSource Source) {
  constexpr int CurrentDevice = -1;
  if (Source == CuptrBlasStream &&
      !askForStream(RTLD_DEFAULT, "cublasGetStream_v2", Stream, Stream))
    return Observation{Observation::Unsure, "the handle's stream is unknown"};
  // Python loads PyTorch so that the default search does not see it.
  if (Source == CuptrTorchStream &&
      !askForStream(dlopen("libtorch_cuda.so", RTLD_LAZY | RTLD_NOLOAD),
                    "aoti_torch_get_current_cuda_stream", CurrentDevice,
                    Stream))
    return Observation{Observation::Unsure, "PyTorch's stream is unknown"};
  if (driver::isCapturing(Stream))
    return std::nullopt;
  Calls[IsLater].Stream = Stream;
  // One call may be both, and must then be free to overtake its last turn.
  if (IsLater || Delays == MostDelays || unfinishedAt(0))
    return std::nullopt;
  ++Delays;
  void (*const Wait)(void *) = [](void *) {
    std::this_thread::sleep_for(Delay);
  };
  if (driver::call("cuLaunchHostFunc", Stream, Wait, nullptr))
    return Observation{Observation::Unsure, "the stream could not be delayed"};
  return std::nullopt;
}

std::optional<Observation> Overtaking::end(bool IsLater) {
  enum { WithoutTiming = 2 };
  Call Made = std::exchange(Calls[IsLater], {});
  if (!Made.Stream || (IsLater && !unfinishedAt(Made.Pointer)))
    return IsLater && Made.Stream
               ? std::optional(Observation{Observation::Fails,
                                           "the earlier work was over by then"})
               : std::nullopt;
  if (driver::call("cuEventCreate", &Made.Done, unsigned{WithoutTiming}) ||
      driver::call("cuEventRecord", Made.Done, *Made.Stream))
    return Observation{Observation::Unsure, "no event could be recorded"};
  if (!IsLater) {
    Earlier.push_back(Made);
    return std::nullopt;
  }
  while (!isOver(Made.Done) && unfinishedAt(Made.Pointer))
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  const bool Overtook = isOver(Made.Done) && unfinishedAt(Made.Pointer);
  driver::call("cuEventDestroy_v2", Made.Done);
  if (!Overtook)
    return Observation{Observation::Fails, "it waited for the earlier work"};
  return Observation{Observation::Holds,
                     "'" + What.Api + "' finished" +
                         (Made.Pointer ? " with " + hex(Made.Pointer) : "") +
                         " while the earlier work, which was delayed, had not"};
}

std::optional<Observation> Overtaking::read(CuptrRole Role, CuptrWord Address) {
  if (Role == CuptrRival || What.UsedByDevice) {
    Calls[Role != CuptrRival].Pointer = Address;
    return std::nullopt;
  }
  const std::string Words = "the host used " + hex(Address);
  if (unfinishedAt(Address))
    return Observation{Observation::Holds,
                       Words + " while the earlier work, which was delayed, "
                               "had not finished"};
  return Observation{Observation::Fails, Words + " after the work on it"};
}

std::optional<Observation> Overtaking::expire() {
  const std::string Words = "the lifetime of '" + What.Subject + "' ended";
  if (unfinished(Variable.Begin, Variable.Size))
    return Observation{Observation::Holds,
                       Words + " before the callback, which was delayed, ran"};
  return Observation{Observation::Fails, Words + " after the callback"};
}

} // namespace cuptr::validation
