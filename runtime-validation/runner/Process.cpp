#include "runtime-validation/runner/Process.h"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace cuptr::validation {

/// A shell reports a signal as a status this much higher.
constexpr int SignalStatus = 128, CannotRun = 127;
constexpr std::chrono::milliseconds Poll(5);

std::string Ending::describe() const {
  if (How == TimedOut)
    return "was killed at its limit of " + std::to_string(Number) + " s";
  if (How == Signalled)
    return "was killed by signal " + std::to_string(Number) + " (" +
           strsignal(Number) + ")";
  return "exited with status " + std::to_string(Number);
}

std::string shellWord(const std::string &Text) {
  const char *Plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                      "0123456789+,-./:=@_";
  if (!Text.empty() && Text.find_first_not_of(Plain) == std::string::npos)
    return Text;
  std::string Word = "'";
  for (const char C : Text)
    Word += C == '\'' ? "'\\''" : std::string(1, C);
  return Word + "'";
}

[[noreturn]] static void become(const Command &What) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Crashes are expected here, and a CUDA program's core is huge.
  const rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  const int In = open("/dev/null", O_RDONLY | O_CLOEXEC),
            Out = open(What.Output.c_str(),
                       O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  for (const auto &[Name, Value] : What.Variables)
    setenv(Name.c_str(), Value.c_str(), 1);
  if (dup2(In, STDIN_FILENO) >= 0 && dup2(Out, STDOUT_FILENO) >= 0 &&
      dup2(Out, STDERR_FILENO) >= 0 && chdir(What.Folder.c_str()) == 0)
    execl("/bin/sh", "sh", "-c", What.Text.c_str(), nullptr);
  std::perror(What.Folder.c_str());
  _exit(CannotRun);
}

static void killOwnChildren() {
  std::error_code Cause;
  for (std::filesystem::directory_iterator Entry("/proc", Cause), End;
       !Cause && Entry != End; Entry.increment(Cause)) {
    // "pid (name) state parent ...", where the name may hold anything.
    std::string Line;
    std::getline(std::ifstream(Entry->path() / "stat"), Line);
    pid_t Parent = 0;
    if (std::sscanf(Line.c_str() + (Line.rfind(')') + 1), " %*c %d", &Parent) ==
            1 &&
        Parent == getpid())
      kill(std::atoi(Line.c_str()), SIGKILL);
  }
}

/// Those that left the process group become our own children as their parents
/// die. One that is stuck in the driver is not waited for without end.
static void killDescendants(pid_t Group) {
  kill(-Group, SIGKILL);
  for (int Patience = 1000; Patience > 0;) {
    const pid_t Reaped = waitpid(-1, nullptr, WNOHANG);
    if (Reaped < 0)
      return;
    if (Reaped > 0)
      continue;
    killOwnChildren();
    std::this_thread::sleep_for(Poll);
    --Patience;
  }
}

static volatile std::sig_atomic_t Interruption;
static std::string Temporary;

void removeIfInterrupted(std::string Folder) { Temporary = std::move(Folder); }

Ending execute(const Command &What) {
  using Clock = std::chrono::steady_clock;
  std::map<int, void (*)(int)> Handlers;
  for (const int Signal : {SIGINT, SIGTERM, SIGHUP}) {
    Handlers[Signal] = std::signal(Signal, [](int Got) { Interruption = Got; });
    if (Handlers[Signal] == SIG_IGN)
      std::signal(Signal, SIG_IGN);
  }
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  Ending Result{Ending::Exited, CannotRun};
  const auto Deadline = Clock::now() + std::chrono::seconds(What.Seconds);
  if (const pid_t Child = fork(); Child == 0) {
    become(What);
  } else if (Child > 0) {
    setpgid(Child, Child);
    int Status = 0;
    pid_t Ended;
    while (!(Ended = waitpid(Child, &Status, WNOHANG)) && !Interruption &&
           (!What.Seconds || Clock::now() < Deadline))
      std::this_thread::sleep_for(Poll);
    killDescendants(Child);
    const int Code = WEXITSTATUS(Status);
    if (!Ended)
      Result = {Ending::TimedOut, static_cast<int>(What.Seconds)};
    else if (WIFSIGNALED(Status))
      Result = {Ending::Signalled, WTERMSIG(Status)};
    else if (Code > SignalStatus && Code <= SignalStatus + SIGSYS)
      Result = {Ending::Signalled, Code - SignalStatus};
    else
      Result.Number = Code;
  }

  for (const auto &[Signal, Handler] : Handlers)
    std::signal(Signal, Handler);
  if (Interruption) {
    std::error_code Ignored;
    std::filesystem::remove_all(Temporary, Ignored);
    std::raise(Interruption);
  }
  return Result;
}

} // namespace cuptr::validation
