// The probe library, which a program under test loads. It passes what the
// probes report to a judge for each claim, and logs what those observe.
#include "runtime-validation/probes/Blocks.h"
#include "runtime-validation/probes/Driver.h"
#include "runtime-validation/probes/Overtaking.h"
#include "runtime-validation/probes/ThisProcess.h"
#include "runtime-validation/runner/Evidence.h"
#include "runtime-validation/runner/Script.h"

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace cuptr::validation {
namespace {

struct Trial {
  Trial(int Claim, const Property &What, ThisProcess &On, CuptrMailbox &Box)
      : Claim(Claim), Decides(What, On), Made(Decides.What, On),
        Order(Decides.What, On), Box(Box) {}

  const int Claim;
  Judge Decides;
  Blocks Made;
  Overtaking Order;
  CuptrMailbox &Box;
  bool Logged[Observation::Holds + 1] = {};
  /// It has just been seen to hold, and what comes of that is still to be told.
  bool AwaitsEffect = false;
  bool WasAsked = false;
  /// Launches under way, for whose end the host will wait.
  unsigned Launches = 0;
  /// A graph may run it at any time, so device code is watched from then on.
  bool Deferred = false;
  bool Off = false;

  bool isAbout(Property::Fact Says) const { return Decides.What.Says == Says; }
  bool guardsCall() const { return isAbout(Property::ForeignCall); }
  bool isSettled() const {
    return (Off || Logged[Observation::Holds]) && !guardsCall();
  }
};

/// Lets the probes use the driver while a stream of the program is captured.
class RelaxedCapture {
public:
  RelaxedCapture() { exchange(); }
  ~RelaxedCapture() { exchange(); }

private:
  void exchange() { driver::call("cuThreadExchangeStreamCaptureMode", &Mode); }

  int Mode = 2; // CU_STREAM_CAPTURE_MODE_RELAXED
};

class Library {
public:
  Library(const Script &Claims, const char *Log);

  /// Runs Do on the claim's trial, alone, and leaves no trace in errno.
  template <typename Action> void with(int Claim, Action Do) {
    if (Claim < 0 || static_cast<size_t>(Claim) >= Trials.size())
      return;
    const int Saved = errno;
    const std::lock_guard<std::mutex> Held(Lock);
    Do(Trials[Claim]);
    errno = Saved;
  }

  void addModule(const CuptrModule *Module);
  void read(Trial &T, int Role, CuptrWord Value);
  void readAt(Trial &T, int Role, CuptrWord Address, unsigned Size);
  void returned(Trial &T, int Status);
  void record(Trial &T, const std::optional<Observation> &Seen);
  void beginLaunch(Trial &T, CuptrWord Stream, bool Deferred);
  void endLaunch(Trial &T);
  /// Records what Step observes of the order of two calls.
  template <typename Action> void order(Trial &T, Action Step) {
    const RelaxedCapture Relaxed;
    if (T.isAbout(Property::Unordered) && !T.isSettled())
      record(T, Step(T.Order));
  }
  void countBlocks();
  /// The program's first call may be the one that is to be delayed.
  void startRuntime() {
    if (!Process.hasContext() && !Process.Modules.empty())
      Process.Modules[0]->Watches();
  }

private:
  int synchronize();
  bool setWatch(Trial &T, bool On);
  void answer(Trial &T);
  void serve();
  void countBlocksAtExit();

  std::mutex Lock;
  ThisProcess Process;
  EvidenceLog Log;
  std::deque<Trial> Trials;
  CuptrMailbox *Boxes;
  size_t BoxBytes;
  bool Serving = false, CountsAtExit = false;
};

/// Never destroyed: the program's own destructors have probes too.
Library *Loaded;

Library::Library(const Script &Claims, const char *Path)
    : Log(Path), BoxBytes(Claims.Findings.size() * sizeof(CuptrMailbox)) {
  // Memory from the driver could take the address of a released allocation.
  Boxes = static_cast<CuptrMailbox *>(mmap(nullptr, BoxBytes,
                                           PROT_READ | PROT_WRITE,
                                           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  if (Boxes == MAP_FAILED)
    return;
  for (const Script::Finding &F : Claims.Findings)
    Trials.emplace_back(Trials.size(), F.What, Process, Boxes[Trials.size()]);
  for (Trial &T : Trials)
    T.Off = std::getenv("CUPTR_GUARDS_ONLY");
  Log.append({Record::Loaded, 0, ""});
}

void Library::addModule(const CuptrModule *Module) {
  const std::lock_guard<std::mutex> Held(Lock);
  Process.Modules.push_back(Module);
}

void Library::record(Trial &T, const std::optional<Observation> &Seen) {
  static constexpr Record::Kind Kinds[] = {Record::Fails, Record::Unsure,
                                           Record::Holds};
  if (!Seen)
    return;
  if (!T.Logged[Seen->Is]) {
    T.Logged[Seen->Is] = true;
    T.AwaitsEffect = Seen->Is == Observation::Holds;
    Log.append({Kinds[Seen->Is], T.Claim, Seen->Words});
  }
  if (!Seen->MustStop)
    return;
  Log.append({Record::Stopped, T.Claim, ""});
  if (!T.Decides.What.InDeviceCode)
    _exit(EXIT_FAILURE);
}

void Library::read(Trial &T, int Role, CuptrWord Value) {
  if (T.isSettled())
    return;
  const RelaxedCapture Relaxed;
  if (Role == CuptrReceiver)
    T.Made.expect(Value);
  else if (T.isAbout(Property::Unordered))
    record(T, T.Order.read(static_cast<CuptrRole>(Role), Value));
  else
    record(T, T.Decides.read(static_cast<CuptrRole>(Role), Value));
}

/// The runtime has started by now, so this comes before its own clean-up.
void Library::countBlocksAtExit() {
  if (!std::exchange(CountsAtExit, true))
    std::atexit([] { Loaded->countBlocks(); });
}

void Library::countBlocks() {
  const std::lock_guard<std::mutex> Held(Lock);
  for (Trial &T : Trials)
    if (!T.Made.isEmpty())
      record(T, T.Made.atExit());
}

void Library::readAt(Trial &T, int Role, CuptrWord Address, unsigned Size) {
  // Where it cannot be read, the call itself is about to fail.
  if (const std::optional<CuptrWord> Value = Process.peek(Address, Size))
    read(T, Role, *Value);
}

/// Waits without the lock, since device code may be waiting for an answer.
int Library::synchronize() {
  if (!Process.hasContext())
    return driver::Success;
  Lock.unlock();
  const int Status = driver::call("cuCtxSynchronize");
  Lock.lock();
  return Status;
}

void Library::returned(Trial &T, int Status) {
  record(T, T.Made.returned(Status));
  if (!T.Made.isEmpty())
    countBlocksAtExit();
  record(T, T.Decides.returned(Status));
  if (!std::exchange(T.AwaitsEffect, false) || !Status)
    return;
  const Property &What = T.Decides.What;
  Log.append({Record::Effect, T.Claim,
              "the call returned " + Process.statusName(Status, What.Api)});
}

bool Library::setWatch(Trial &T, bool On) {
  enum { PortableAndMapped = 3, NonBlocking = 1 };
  const RelaxedCapture Relaxed;
  // Asking for the watches also starts the runtime, as the launch would.
  std::vector<CuptrWord> Copies;
  for (const CuptrModule *Module : Process.Modules)
    if (const CuptrWord Watches = Module->Watches())
      Copies.push_back(Watches + T.Claim * sizeof(CuptrWatch));

  CuptrWatch Watch = T.Decides.watch();
  if (On) {
    // A reset of the device ends the registration.
    if (!Process.hasContext() ||
        (!Process.memoryAt(reinterpret_cast<CuptrWord>(Boxes))
              .value_or(Memory())
              .isCudas() &&
         driver::call("cuMemHostRegister_v2", Boxes, BoxBytes,
                      unsigned{PortableAndMapped})) ||
        driver::call("cuMemHostGetDevicePointer_v2", &Watch.Box, &T.Box, 0U))
      return false;
  }
  void *Stream = nullptr;
  if (Copies.empty() ||
      driver::call("cuStreamCreate", &Stream, unsigned{NonBlocking}))
    return false;
  int Failed = 0;
  for (const CuptrWord Copy : Copies)
    Failed |= driver::call("cuMemcpyHtoDAsync_v2", Copy, &Watch, sizeof Watch,
                           Stream);
  Failed |= driver::call("cuStreamSynchronize", Stream);
  driver::call("cuStreamDestroy_v2", Stream);
  return !Failed;
}

void Library::beginLaunch(Trial &T, CuptrWord Stream, bool Deferred) {
  if (T.isSettled() || T.Deferred)
    return;
  T.Deferred = Deferred || driver::isCapturing(Stream);
  if (!T.Deferred && T.Launches++)
    return;
  // An earlier launch of the same kernel is not the one that was flagged.
  if (!T.Deferred)
    synchronize();
  if (!setWatch(T, true)) {
    T.Launches = 0;
    const int Status = T.Deferred ? 0 : synchronize();
    const bool Unguarded = T.guardsCall() && !Status;
    record(T, Observation{
                  Observation::Unsure,
                  Status ? "the device had failed before the launch, with " +
                               Process.statusName(Status, "cuda")
                         : "the probe in device code could not be set up",
                  Unguarded});
    if (Unguarded)
      _exit(EXIT_FAILURE);
    return;
  }
  if (T.isAbout(Property::Leaked))
    countBlocksAtExit();
  if (T.isAbout(Property::Unwritten) &&
      T.Decides.What.Memory == MemoryKind::Shared &&
      (T.Deferred || !Process.Modules[0]->PoisonSharedMemory()))
    record(T, Observation{Observation::Unsure,
                          "shared memory could not be filled beforehand"});
  if (!Serving)
    std::thread([this] { serve(); }).detach();
  Serving = true;
}

void Library::endLaunch(Trial &T) {
  if (!T.Launches)
    return;
  const int Status = synchronize();
  const bool Reached = std::exchange(T.Box.Reached, 0);
  if (T.AwaitsEffect && Status && !T.guardsCall())
    Log.append({Record::Effect, T.Claim,
                "the launch ended in " + Process.statusName(Status, "cuda")});
  else if (Reached && Status)
    record(T, Observation{Observation::Unsure,
                          "the launch was cut short by " +
                              Process.statusName(Status, "cuda") +
                              " before any thread showed it"});
  else if (T.Box.State == CuptrMailbox::CuptrAsked)
    record(T, Observation{Observation::Unsure,
                          "device code got no answer from the host in time"});
  else if (Reached && !T.WasAsked)
    record(T, T.Decides.nothingAsked());
  T.AwaitsEffect = false;
  if (--T.Launches == 0 && !T.Deferred && !Status)
    setWatch(T, false);
}

void Library::answer(Trial &T) {
  volatile CuptrMailbox &Shared = T.Box;
  if (Shared.State != CuptrMailbox::CuptrAsked)
    return;
  std::atomic_thread_fence(std::memory_order_seq_cst);
  const CuptrMailbox Asked = T.Box;
  Observation Seen{Observation::Fails, ""};
  if (Asked.Event == CuptrMailbox::CuptrDeclared) {
    T.Decides.declare({Asked.Address, Asked.Size, 0, 0}, Asked.Grid);
  } else if (Asked.Event == CuptrMailbox::CuptrExpired) {
    T.Decides.expire(Asked.Address);
  } else if (Asked.Event == CuptrMailbox::CuptrAllocated) {
    // This only tells device code to stop asking.
    if (!T.Made.addFromKernel(Asked.Address, Asked.Size))
      Seen.Is = Observation::Holds;
  } else {
    T.WasAsked = true;
    Seen = T.Decides.usedOnDevice(Asked);
    record(T, Seen);
  }
  Shared.Reply = Seen.MustStop                   ? CuptrMailbox::CuptrStop
                 : Seen.Is == Observation::Holds ? CuptrMailbox::CuptrSettled
                                                 : CuptrMailbox::CuptrGoOn;
  Shared.ClearedBegin = Seen.ClearedBegin;
  Shared.ClearedEnd = Seen.ClearedEnd;
  std::atomic_thread_fence(std::memory_order_seq_cst);
  Shared.State = CuptrMailbox::CuptrAnswered;
}

void Library::serve() {
  for (;; std::this_thread::sleep_for(std::chrono::microseconds(50))) {
    const std::lock_guard<std::mutex> Held(Lock);
    for (Trial &T : Trials) {
      answer(T);
      // Nobody waits for the end of a graph's launch.
      if (T.Deferred && T.Box.Reached && !T.WasAsked)
        record(T, T.Decides.nothingAsked());
    }
  }
}

constexpr CuptrLibrary Entries = {
    [](const CuptrModule *Module) { Loaded->addModule(Module); },
    [](int Claim, int Role, CuptrWord Value) {
      Loaded->with(Claim, [&](Trial &T) { Loaded->read(T, Role, Value); });
    },
    [](int Claim, int Role, CuptrWord Address, unsigned Size) {
      Loaded->with(Claim,
                   [&](Trial &T) { Loaded->readAt(T, Role, Address, Size); });
    },
    [](int Claim, int Status) {
      Loaded->with(Claim, [&](Trial &T) { Loaded->returned(T, Status); });
    },
    [](int Claim, const CuptrObject *Object) {
      Loaded->with(Claim, [&](Trial &T) {
        T.Decides.declare(*Object);
        T.Order.declare(*Object);
      });
    },
    [](int Claim, CuptrWord Address) {
      Loaded->with(Claim, [&](Trial &T) {
        T.Decides.expire(Address);
        Loaded->order(T, [](Overtaking &Order) { return Order.expire(); });
      });
    },
    [](int Claim, const char *Signature) {
      Loaded->with(Claim, [&](Trial &T) {
        Loaded->record(T, T.Decides.declareType(Signature));
      });
    },
    [](int Claim, CuptrWord Stream, int Deferred) {
      Loaded->with(Claim,
                   [&](Trial &T) { Loaded->beginLaunch(T, Stream, Deferred); });
    },
    [](int Claim) {
      Loaded->with(Claim, [&](Trial &T) { Loaded->endLaunch(T); });
    },
    [](int Claim, int IsLater, CuptrWord Stream, CuptrStreamSource Source) {
      Loaded->with(Claim, [&](Trial &T) {
        Loaded->startRuntime();
        Loaded->order(T, [&](Overtaking &Order) {
          return Order.begin(IsLater, Stream, Source);
        });
      });
    },
    [](int Claim, int IsLater) {
      Loaded->with(Claim, [&](Trial &T) {
        Loaded->order(T, [&](Overtaking &Order) { return Order.end(IsLater); });
      });
    }};

} // namespace

/// Each translation unit with probes calls this as the program starts.
extern "C" const CuptrLibrary *cuptrStart() {
  const char *ScriptPath = std::getenv("CUPTR_SCRIPT"),
             *LogPath = std::getenv("CUPTR_EVIDENCE");
  if (!Loaded && ScriptPath && LogPath)
    if (const std::optional<Script> Claims = Script::read(ScriptPath))
      Loaded = new Library(*Claims, LogPath);
  return Loaded ? &Entries : nullptr;
}

} // namespace cuptr::validation
