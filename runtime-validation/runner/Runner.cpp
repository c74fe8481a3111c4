#include "runtime-validation/runner/Runner.h"

#include "runtime-validation/probes/Driver.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <unistd.h>

namespace fs = std::filesystem;

namespace cuptr::validation {

static std::string contents(const fs::path &Path) {
  std::ostringstream Text;
  Text << std::ifstream(Path).rdbuf();
  return Text.str();
}

static std::string variable(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

/// Why there is no GPU, or else nothing.
static std::string findGpu(Platform &On) {
  if (!driver::library())
    return "no GPU: the CUDA driver (libcuda.so.1) is not installed";
  char Name[256] = "";
  int Device = 0, Version = 0, Pageable = 0, Status;
  if ((Status = driver::call("cuInit", 0U)) ||
      (Status = driver::call("cuDeviceGet", &Device, 0)) ||
      (Status =
           driver::call("cuDeviceGetName", Name, int{sizeof Name}, Device)))
    return std::string("no GPU: the driver reports ") +
           driver::errorName(Status);
  driver::call("cuDriverGetVersion", &Version);
  driver::call("cuDeviceGetAttribute", &Pageable, driver::PageableMemoryAccess,
               Device);
  On.Gpu = Name;
  On.PageableMemoryAccess = Pageable;
  On.Driver = "CUDA " + std::to_string(Version / 1000) + "." +
              std::to_string(Version % 1000 / 10);
  // The driver's release shows in the name of its file: libcuda.so.580.65.06.
  Dl_info Where{};
  std::error_code Ignored;
  const std::string Prefix = "libcuda.so.";
  if (dladdr(dlsym(driver::library(), "cuInit"), &Where))
    if (const std::string File =
            fs::canonical(Where.dli_fname, Ignored).filename();
        File.size() > Prefix.size() + 1 && File.rfind(Prefix, 0) == 0)
      On.Driver = File.substr(Prefix.size()) + " (" + On.Driver + ")";
  return "";
}

namespace {

class Runner {
public:
  Runner(const Script &What, const fs::path &Bundle)
      : What(What), Bundle(Bundle), Work(Bundle / "work") {}

  Results run();

private:
  Ending shell(const std::string &Text, const fs::path &Log, unsigned Seconds,
               Environment Variables = {}) const;
  std::string findToolkit();
  std::string buildLibrary(const char *Name, const char *Sources) const;
  /// Decides all that the build can, and returns the findings that remain.
  std::vector<unsigned> build(const Script::Program &Program,
                              const fs::path &Logs);
  void test(const Script::Program &Program, const fs::path &Logs);
  std::string sanitize(const Script::Program &Program, const fs::path &Logs,
                       Environment Variables) const;
  void giveUp(const std::vector<unsigned> &Findings, const std::string &Reason);

  const Script &What;
  const fs::path Bundle, Work;
  std::string SearchPath = variable("PATH");
  std::string NoGpu;
  Results Result;
};

} // namespace

Ending Runner::shell(const std::string &Text, const fs::path &Log,
                     unsigned Seconds, Environment Variables) const {
  const fs::path Folder = Bundle / What.Folder;
  Variables.insert(
      {{"CUPTR_BUNDLE", Bundle}, {"PATH", SearchPath}, {"PWD", Folder}});
  return execute({Text, Folder, Log, std::move(Variables), Seconds});
}

/// Why there is no nvcc, or else nothing.
std::string Runner::findToolkit() {
  for (const std::string &Root :
       {variable("CUDA_PATH"), variable("CUDA_HOME"), What.Toolkit})
    if (!Root.empty())
      SearchPath += ":" + Root + "/bin";
  const fs::path Log = Work / "nvcc.log";
  if (!shell("nvcc --version", Log, What.BuildSeconds).succeeded())
    return "no nvcc: it is neither on PATH nor under CUDA_PATH";
  const std::string Text = contents(Log), Mark = ", V";
  if (const size_t At = Text.find(Mark); At != std::string::npos)
    std::istringstream(Text.substr(At + Mark.size())) >> Result.On.Toolkit;
  return "";
}

/// Why it failed, or else nothing.
std::string Runner::buildLibrary(const char *Name, const char *Sources) const {
  const fs::path Library = Work / Name, Log = Work / "library.log";
  if (access(Library.c_str(), R_OK) == 0)
    return "";
  const Ending End = shell(
      "cd \"$CUPTR_BUNDLE/tool/runtime-validation\" && nvcc -std=c++17 -I.. "
      "-cudart none -cudadevrt none -nodlink -shared -Xcompiler -fPIC,-pthread "
      "-ldl " +
          std::string(Sources) + " -o " + shellWord(Library),
      Log, What.BuildSeconds);
  const std::optional<Conclusion> Failure =
      conclusionOfBuild({}, End, contents(Log));
  return Failure ? "for the probe library, " + Failure->Evidence : "";
}

void Runner::giveUp(const std::vector<unsigned> &Findings,
                    const std::string &Reason) {
  for (const unsigned Index : Findings)
    Result.Conclusions[Index] = {Conclusion::Inconclusive, Reason};
}

std::vector<unsigned> Runner::build(const Script::Program &Program,
                                    const fs::path &Logs) {
  Ending End;
  for (const std::string &Step : Program.Build)
    if (End.succeeded())
      End = shell(Step, Logs / "build.log", What.BuildSeconds,
                  {{"LC_MESSAGES", "C"}});
  const std::string Output = contents(Logs / "build.log");
  std::vector<unsigned> Open;
  for (const unsigned Index : Program.Findings)
    if (auto Decided =
            conclusionOfBuild(What.Findings[Index].What, End, Output))
      Result.Conclusions[Index] = *Decided;
    else
      Open.push_back(Index);
  return Open;
}

std::string Runner::sanitize(const Script::Program &Program,
                             const fs::path &Logs,
                             Environment Variables) const {
  const fs::path Log = Logs / "sanitizer.log";
  if (!shell("command -v compute-sanitizer", "/dev/null", 0).succeeded())
    return "not installed";
  // A second witness should see the program alone, but bad calls need a guard.
  Variables["CUPTR_GUARDS_ONLY"] = "1";
  Variables["CUPTR_EVIDENCE"] = Logs / "sanitizer.evidence";
  const Ending End =
      shell("compute-sanitizer --target-processes all --report-api-errors "
            "explicit sh -c " +
                shellWord(Program.Run),
            Log, What.RunSeconds, std::move(Variables));
  if (End.How == Ending::TimedOut)
    return End.describe();
  const std::vector<Record> Records =
      EvidenceLog(Logs / "sanitizer.evidence").read();
  const bool Stopped =
      std::any_of(Records.begin(), Records.end(),
                  [](const Record &R) { return R.Is == Record::Stopped; });
  return Stopped ? "not a witness, since a probe has to stop the bad call"
                 : sanitizerReport(contents(Log));
}

void Runner::test(const Script::Program &Program, const fs::path &Logs) {
  auto Any = [&](const std::vector<unsigned> &Findings, auto Has) {
    return std::any_of(Findings.begin(), Findings.end(), [&](unsigned Index) {
      return Has(What.Findings[Index].What);
    });
  };
  // The linker is a witness that needs no GPU.
  if (!NoGpu.empty() && !Any(Program.Findings, [](const Property &P) {
        return P.isAboutLinking();
      }))
    return giveUp(Program.Findings, NoGpu);

  const std::vector<unsigned> Open = build(Program, Logs);
  if (Open.empty() || !NoGpu.empty())
    return giveUp(Open, NoGpu);
  Environment Variables{{"CUPTR_LIBRARY", Work / "probes.so"},
                        {"CUPTR_SCRIPT", Bundle / "script"},
                        {"CUPTR_EVIDENCE", Logs / "evidence"}};
  std::string Failure = buildLibrary(
      "probes.so",
      "probes/Judge.cpp probes/JudgeArguments.cpp "
      "probes/JudgeBytes.cpp probes/Blocks.cpp probes/Overtaking.cpp "
      "probes/Library.cpp probes/ThisProcess.cpp "
      "runner/Evidence.cpp runner/Script.cpp");
  // Loading a kernel at its first launch waits for all other work.
  if (Any(Open,
          [](const Property &P) { return P.Says == Property::Unordered; }))
    Variables["CUDA_MODULE_LOADING"] = "EAGER";
  Environment WithHeap = Variables;
  if (Failure.empty() &&
      Any(Open, [](const Property &P) { return P.OnHeap; })) {
    Failure = buildLibrary("heap.so", "probes/Heap.cpp");
    // By name, because LD_PRELOAD cannot hold a path with a space in it.
    const std::string Libraries = variable("LD_LIBRARY_PATH");
    WithHeap["LD_LIBRARY_PATH"] =
        Work.string() + (Libraries.empty() ? "" : ":" + Libraries);
    WithHeap["LD_PRELOAD"] = "heap.so " + variable("LD_PRELOAD");
  }
  if (!Failure.empty())
    return giveUp(Open, Failure);

  const Ending End =
      shell(Program.Run, Logs / "run.log", What.RunSeconds, WithHeap);
  Result.Runs.push_back({Program.Name, End});
  const std::vector<Record> Log = EvidenceLog(Logs / "evidence").read();
  const std::string Witness =
      What.Sanitizer ? sanitize(Program, Logs, Variables) : "";
  for (const unsigned Index : Open) {
    Conclusion &Decided = Result.Conclusions[Index];
    Decided = conclusionOfRun(static_cast<int>(Index), Log, End);
    if (const Property &Claimed = What.Findings[Index].What;
        Claimed.isAboutLinking())
      Decided = {Conclusion::Refuted, "the program linked, with no complaint "
                                      "about '" +
                                          Claimed.Subject + "'"};
    Decided.Sanitizer = Witness;
  }
}

Results Runner::run() {
  for (const Script::Finding &F : What.Findings)
    Result.Conclusions.push_back({Conclusion::Inconclusive, F.Obstacle});
  std::error_code Cause;
  fs::create_directories(Work, Cause);
  fs::remove(Work / "nvcc.log", Cause);
  NoGpu = findGpu(Result.On);
  const std::string NoToolkit = findToolkit();
  for (size_t Index = 0; Index < What.Programs.size(); ++Index) {
    const Script::Program &Program = What.Programs[Index];
    const fs::path Logs = Work / std::to_string(Index);
    // Evidence from an earlier run of the bundle must not count.
    if (fs::remove_all(Logs, Cause);
        Cause || !fs::create_directory(Logs, Cause))
      giveUp(Program.Findings,
             "cannot write to '" + Logs.string() + "': " + Cause.message());
    else if (!NoToolkit.empty())
      giveUp(Program.Findings, NoToolkit);
    else
      test(Program, Logs);
  }
  return Result;
}

Results runBundle(const Script &What, const std::string &Bundle) {
  return Runner(What, Bundle).run();
}

} // namespace cuptr::validation
