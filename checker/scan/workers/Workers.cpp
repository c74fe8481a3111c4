#include "checker/scan/workers/Workers.h"

#include "checker/support/DeepStack.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using cuptr::Problem;

namespace cuptr::scan {
namespace {

/// How often workers are held to their limits. A worker can take some tens of
/// megabytes in this time.
constexpr std::chrono::milliseconds Tick(25);
constexpr unsigned TicksPerSecond = std::chrono::seconds(1) / Tick;

/// The processor time that does not count, in memory that a worker shares with
/// its parent.
using Excused = std::atomic<double>;
struct Unmap {
  void operator()(Excused *Page) const { ::munmap(Page, sizeof(Excused)); }
};
using ExcusedPtr = std::unique_ptr<Excused, Unmap>;

/// Set in a worker.
Excused *OwnExcused = nullptr;

class Worker {
public:
  static Expected<Worker> start(const Task &Job);

  const Task &task() const { return *Job; }
  int pipe() const { return Pipe; }
  /// Takes what the worker has written. False once it has no more to say.
  bool receive();
  /// Called once a tick.
  void enforce(const WorkerLimits &Limits);
  /// Waits for the process and completes its task.
  void finish();

private:
  Worker(const Task &Job, pid_t Pid, int Pipe, ExcusedPtr Uncounted)
      : Job(&Job), Pid(Pid), Pipe(Pipe), Uncounted(std::move(Uncounted)) {}

  void stop(Problem Why) {
    Result.Failure = std::move(Why);
    ::kill(Pid, SIGKILL);
  }

  const Task *Job;
  pid_t Pid;
  int Pipe;
  ExcusedPtr Uncounted;
  WorkerResult Result;
  /// Counting ticks, not time, spares the workers of a scan that was suspended.
  uint64_t IdleTicks = 0;
};

} // namespace

[[noreturn]] static void workAndExit(const Task &Job, int Pipe, pid_t Parent) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != Parent)
    ::_exit(1);
  sys::unregisterHandlers();
  sys::Process::PreventCoreFiles();
  // Standard output is kept for findings.
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
#ifdef __GLIBC__
  // The main arena grows with fewer system calls than a thread's own.
  if (Job.Threads == 1)
    ::mallopt(M_ARENA_MAX, 1);
  // As large as a thread's heap, which then takes no call for each page.
  ::mallopt(M_TOP_PAD, 64 << 20);
#endif

  onDeepStack([&] {
    raw_fd_ostream(Pipe, /*shouldClose=*/false) << Job.Work();
    ::_exit(0);
  }).join();
  llvm_unreachable("the thread ends the process");
}

static Usage toUsage(const rusage &Used) {
  auto Seconds = [](timeval Time) { return Time.tv_sec + Time.tv_usec / 1e6; };
  return {Seconds(Used.ru_utime) + Seconds(Used.ru_stime),
          uint64_t(Used.ru_maxrss) << 10};
}

Usage ownUsage() {
  rusage Used{};
  ::getrusage(RUSAGE_SELF, &Used);
  return toUsage(Used);
}

static double cpuSeconds(pid_t Pid) {
  clockid_t Clock;
  timespec Time{};
  if (::clock_getcpuclockid(Pid, &Clock) == 0)
    ::clock_gettime(Clock, &Time);
  return Time.tv_sec + Time.tv_nsec / 1e9;
}

void restartTimeLimit() {
  if (OwnExcused)
    *OwnExcused = cpuSeconds(::getpid());
}

static uint64_t residentBytes(pid_t Pid) {
  uint64_t Pages = 0;
  if (auto Statm =
          MemoryBuffer::getFileAsStream("/proc/" + Twine(Pid) + "/statm"))
    (*Statm)->getBuffer().split(' ').second.consumeInteger(10, Pages);
  return Pages * sys::Process::getPageSizeEstimate();
}

static std::optional<Problem> describeExit(int Status) {
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == 0)
    return std::nullopt;
  if (WIFEXITED(Status))
    return Problem{formatv("ended with status {0}", WEXITSTATUS(Status)), ""};
  if (WTERMSIG(Status) == SIGKILL)
    return Problem{"was killed", "if memory ran out, lower -j"};
  return Problem{formatv("crashed ({0})", ::strsignal(WTERMSIG(Status))), ""};
}

Problem WorkerResult::problemOf(StringRef Subject) const {
  Problem P = Failure.value_or(Problem{"gave no result"});
  P.Cause = (Subject + " " + P.Cause).str();
  return P;
}

Expected<Worker> Worker::start(const Task &Job) {
  void *Page = ::mmap(nullptr, sizeof(Excused), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Page == MAP_FAILED)
    return errorCodeToError(errnoAsErrorCode());
  ExcusedPtr Uncounted(new (Page) Excused(0));
  int Ends[2];
  if (::pipe(Ends) != 0)
    return errorCodeToError(errnoAsErrorCode());
  pid_t Parent = ::getpid();
  pid_t Pid = ::fork();
  if (Pid == 0) {
    OwnExcused = Uncounted.get();
    workAndExit(Job, Ends[1], Parent);
  }
  std::error_code Cause = errnoAsErrorCode();
  ::close(Ends[1]);
  if (Pid > 0)
    return Worker(Job, Pid, Ends[0], std::move(Uncounted));
  ::close(Ends[0]);
  return errorCodeToError(Cause);
}

bool Worker::receive() {
  char Buffer[1 << 16];
  ssize_t Size =
      sys::RetryAfterSignal(-1, ::read, Pipe, &Buffer, sizeof Buffer);
  if (Size > 0)
    Result.Output.append(Buffer, Size);
  return Size > 0;
}

void Worker::enforce(const WorkerLimits &Limits) {
  if (Result.Failure)
    return;
  double Cpu = cpuSeconds(Pid);
  IdleTicks = Cpu > Result.Used.CpuSeconds ? 0 : IdleTicks + 1;
  Result.Used.CpuSeconds = Cpu;

  uint64_t Seconds = uint64_t(Limits.Seconds) * Job->Weight;
  // Workers wait for each other's precompiled headers, by the clock.
  uint64_t IdleSeconds = 4 * Seconds;
  if (Seconds && Cpu - *Uncounted > Seconds)
    stop({formatv("passed the time limit of {0} s", Seconds),
          "raise it with --time-limit"});
  else if (Seconds && IdleTicks > IdleSeconds * TicksPerSecond)
    stop({formatv("was blocked for {0} s", IdleSeconds),
          "allow longer with --time-limit"});
  else if (Limits.Megabytes && residentBytes(Pid) >> 20 >= Limits.Megabytes)
    stop({formatv("passed the memory limit of {0} MB", Limits.Megabytes),
          "raise it with --memory-limit"});
}

void Worker::finish() {
  ::close(Pipe);
  int Status = 0;
  rusage Used{};
  sys::RetryAfterSignal(-1, ::wait4, Pid, &Status, 0, &Used);
  if (!Result.Failure)
    Result.Failure = describeExit(Status);
  Result.Used = toUsage(Used);
  Job->Done(Result);
}

/// Waits up to a tick for output, and finishes the workers that have ended.
static void collect(std::vector<Worker> &Running) {
  std::vector<pollfd> Pipes;
  for (const Worker &W : Running)
    Pipes.push_back({W.pipe(), POLLIN, 0});
  ::poll(Pipes.data(), Pipes.size(), Tick.count());
  for (size_t I = Running.size(); I-- > 0;)
    if (Pipes[I].revents && !Running[I].receive()) {
      Running[I].finish();
      Running.erase(Running.begin() + I);
    }
}

static unsigned busyThreads(ArrayRef<Worker> Running) {
  unsigned Count = 0;
  for (const Worker &W : Running)
    Count += W.task().Threads;
  return Count;
}

void runInWorkers(ArrayRef<Task> Tasks, const WorkerLimits &Limits,
                  ProgressCallback OnProgress) {
  // If the caller's parent ignored this signal, exit statuses would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  const size_t Total = Tasks.size();
  std::vector<Worker> Running;
  auto LastTick = std::chrono::steady_clock::now();
  while (!Tasks.empty() || !Running.empty()) {
    while (!Tasks.empty() && busyThreads(Running) < Limits.Jobs) {
      Expected<Worker> Started = Worker::start(Tasks.front());
      if (Started) {
        Running.push_back(std::move(*Started));
      } else {
        std::string Cause = toString(Started.takeError());
        if (!Running.empty())
          break; // One that ends will free what this one lacked.
        Tasks.front().Done({.Failure = Problem{"could not start: " + Cause}});
      }
      Tasks = Tasks.drop_front();
    }
    collect(Running);
    if (auto Now = std::chrono::steady_clock::now(); Now - LastTick >= Tick) {
      LastTick = Now;
      for (Worker &W : Running)
        W.enforce(Limits);
      if (OnProgress && !Running.empty())
        OnProgress(Running.front().task(),
                   Total - Tasks.size() - Running.size());
    }
  }
}

} // namespace cuptr::scan
