#include "checker/scan/stages/Parsing.h"

#include "checker/frontend/command/Command.h"
#include "checker/ir/Digests.h"
#include "checker/ir/Serialization.h"
#include "checker/report/formats/Formats.h"
#include "checker/scan/cache/BuildId.h"
#include "checker/scan/cache/FileStates.h"
#include "checker/scan/stages/Records.h"
#include "checker/scan/workers/Progress.h"
#include "checker/support/Digest.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using cuptr::frontend::CompileJob;

namespace cuptr::scan {
namespace {

/// What a worker sends. The strings point into the bytes that it came from.
struct ParseOutput {
  std::vector<StringRef> Dependencies;
  /// By the spelling in Dependencies.
  std::vector<FileDigest> Digests;
  ParseRecord Record;
  StringRef Module;

  bool read(StringRef Bytes) {
    return wire::decode(Bytes, Dependencies, Digests, Record, Module);
  }
};

class Parser {
public:
  Parser(StringRef CudaPath, Session &S)
      : Options{CudaPath.str(), S.Saved.headerFolder(), S.Shortcuts}, S(S),
        States(S.Saved.folder()) {
    Options.OnPrecompiled = restartTimeLimit;
    Options.Tallies = &Tallies;
    Options.BuildId = ParserBuildId;
  }
  ~Parser() {
    if (!Options.ScratchDir.empty())
      std::ignore = sys::fs::remove_directories(Options.ScratchDir);
  }

  std::vector<ParsedUnit> run(ArrayRef<PlannedUnit> Units);

private:
  std::string cacheKey(const CompileJob &Job) const;
  bool restore(StringRef Key, ParsedUnit &U);
  void receive(StringRef Key, ParsedUnit &U, const WorkerResult &Result);
  void accept(ParsedUnit &U, ParseOutput &Output);
  bool sawPresentState(const CompileJob &Job, const ParseOutput &Output);

  frontend::ParseOptions Options;
  /// These change with the compilers and wheels that are installed.
  std::vector<std::string> Libraries =
      frontend::libraryCommand({}, Options.CudaPath, frontend::resourceDir());
  Session &S;
  FileStates States;
  frontend::LeadTallies Tallies;
  StringMap<std::string> RealPaths;
};

} // namespace

static std::string fileOfMain(const ir::Module &Module) {
  for (const ir::Symbol &S : Module.Symbols)
    if (S.Name == "main" && S.Defined && S.Loc != ir::None)
      return Module.Files[Module.Locs[S.Loc].File].Path;
  return "";
}

static bool isInProject(StringRef Path, const CompileJob &Job) {
  return any_of(Job.SearchRoots,
                [&](StringRef Root) { return isUnder(Path, Root); });
}

/// By their source paths. Thousands of them lie in a few folders.
static std::vector<std::string> thoseInProject(ArrayRef<std::string> Paths,
                                               const CompileJob &Job) {
  std::vector<std::string> Found;
  StringMap<std::string> RealFolders;
  for (const std::string &Path : Paths) {
    auto [Folder, IsNew] =
        RealFolders.try_emplace(sys::path::parent_path(Path));
    if (IsNew)
      Folder->second = realPath(Folder->first());
    if (std::string Real = joinPath(Folder->second, sys::path::filename(Path));
        isInProject(Real, Job))
      Found.push_back(std::move(Real));
  }
  return Found;
}

static std::string parseInWorker(const CompileJob &Job,
                                 const frontend::ParseOptions &Options) {
  frontend::ParseResult Result = frontend::parse(Job, Options);
  ParseRecord Record{Result.Status, std::move(Result.Problems),
                     std::move(Result.Remarks), std::move(Result.AssumedFlags)};
  for (ir::File &File : Result.Module.Files)
    if (!File.System && sys::path::is_absolute(File.Path)) {
      // A header has one name, by whatever way each unit came to it.
      File.Path = sourcePath(File.Path);
      Record.ProjectFiles.push_back(File.Path);
    }
  for (const std::string &Path : Result.IncludedFiles)
    Record.IncludedFiles.push_back(sourcePath(Path));
  if (Result.Status == FileStatus::Partial)
    Record.SoughtPaths = thoseInProject(Result.Dependencies, Job);
  ir::addDigests(Result.Module);
  Record.MainFile = fileOfMain(Result.Module);
  Record.Summary = serialise(ir::summarize(Result.Module));
  std::vector<FileDigest> Digests;
  for (const auto &[Path, Digest] : Result.Digests)
    Digests.push_back({Path, Digest});
  return wire::encode(Result.Dependencies, Digests, Record,
                      serialise(Result.Module));
}

std::string Parser::cacheKey(const CompileJob &Job) const {
  std::vector<std::string> Environment = Libraries;
  for (StringRef Name : frontend::FlagVariables)
    Environment.push_back(sys::Process::GetEnv(Name).value_or(""));
  return digest(wire::encode(RecordVersion, StringRef(ParserBuildId), Job,
                             Options.CudaPath, Options.Use, Environment));
}

void Parser::accept(ParsedUnit &U, ParseOutput &Output) {
  U.Record = std::move(Output.Record);
  S.Dependencies.insert_range(Output.Dependencies);
  for (const auto &[Path, Digest] : Output.Digests) {
    std::string &Real = RealPaths[Path];
    if (Real.empty())
      Real = realPath(Path);
    if (std::string &Known = S.Digests.try_emplace(Real, Digest).first->second;
        Known != Digest)
      Known.clear();
  }
  // A copy, since another scan may replace or evict the cache's.
  if (!U.failed())
    U.Module = S.Modules.put(Output.Module);
}

bool Parser::restore(StringRef Key, ParsedUnit &U) {
  std::optional<std::string> Entry = S.Saved.get(Key);
  StringRef State, Bytes;
  ParseOutput Output;
  if (!Entry || !wire::decode(*Entry, State, Bytes) || !Output.read(Bytes) ||
      State != States.digestOf(Output.Dependencies))
    return false;
  accept(U, Output);
  ++S.Statistics.Parsing.Cached;
  return true;
}

/// The cache's entry holds the states that this process finds, before or after
/// the worker ran. They must be those that the worker saw.
bool Parser::sawPresentState(const CompileJob &Job, const ParseOutput &Output) {
  StringSet<> Verified;
  for (const auto &[Path, Digest] : Output.Digests) {
    if (States.stateOf(Path) != Digest)
      return false;
    Verified.insert(Path);
  }
  return none_of(Output.Dependencies, [&](StringRef Path) {
    if (Verified.contains(Path))
      return false;
    if (States.changedDuringScan(Path))
      return true;
    if (!isInProject(Path, Job) || !sys::fs::is_regular_file(Path))
      return false;
    // A file that the worker missed may have arrived with its folder.
    for (StringRef Up = sys::path::parent_path(Path);
         !Up.empty() && isInProject(sys::path::parent_path(Up), Job);
         Up = sys::path::parent_path(Up))
      if (States.changedDuringScan(Up))
        return true;
    return false;
  });
}

void Parser::receive(StringRef Key, ParsedUnit &U, const WorkerResult &Result) {
  S.Statistics.Parsing.record(U.Job.File, Result);
  ParseOutput Output;
  if (Result.Failure || !Output.read(Result.Output)) {
    U.Record.Problems = {Result.problemOf("the parser")};
    return;
  }
  accept(U, Output);
  if (U.failed() || !S.Saved.isOn())
    return;
  std::string State = States.digestOf(Output.Dependencies);
  if (sawPresentState(U.Job, Output))
    S.Saved.put(Key, wire::encode(State, Result.Output));
}

std::vector<ParsedUnit> Parser::run(ArrayRef<PlannedUnit> Units) {
  std::vector<ParsedUnit> Parsed;
  for (const PlannedUnit &U : Units)
    Parsed.push_back({U});

  // A file that several targets build alike is parsed once.
  StringMap<const ParsedUnit *> FirstWithKey;
  std::vector<std::pair<ParsedUnit *, const ParsedUnit *>> Twins;
  std::vector<Task> Tasks;
  for (ParsedUnit &U : Parsed) {
    auto [First, IsNew] = FirstWithKey.try_emplace(cacheKey(U.Job), &U);
    StringRef Key = First->getKey();
    if (!IsNew) {
      Twins.emplace_back(&U, First->second);
      continue;
    }
    const bool IsCached = restore(Key, U);
    if (S.IsVerbose)
      report::writeRemarks({(IsCached ? "cached: " : "parsing: ") + U.Job.File},
                           errs());
    if (!IsCached)
      Tasks.push_back(
          {U.Job.File, [&] { return parseInWorker(U.Job, Options); },
           [&, Key](const WorkerResult &Result) { receive(Key, U, Result); }});
  }
  if (SmallString<64> Dir; !S.Saved.isOn() && Options.ScratchDir.empty() &&
                           !sys::fs::createUniqueDirectory("cuptr", Dir))
    Options.ScratchDir = Dir.str();
  runWithProgress("parsing", Tasks, S.Limits);
  for (auto [Twin, First] : Twins) {
    Twin->Record = First->Record;
    Twin->Module = First->Module;
  }
  for (ParsedUnit &U : Parsed)
    if (U.failed())
      U.Record.ProjectFiles = U.Parts;
  return Parsed;
}

std::vector<StringRef> ParsedUnit::coveredFiles() const {
  std::vector<StringRef> Files(Record.ProjectFiles.begin(),
                               Record.ProjectFiles.end());
  copy_if(Record.IncludedFiles, std::back_inserter(Files),
          [](StringRef Path) { return !isSource(fileKind(Path)); });
  return Files;
}

/// Files come after those that are likely to include them.
static unsigned roundOf(const PlannedUnit &U) {
  if (!U.MayBeIncluded || U.MayBeProgram)
    return 0;
  if (isSource(fileKind(U.Job.File)))
    return 1;
  return U.IsIncludedHeader ? 3 : 2;
}

std::vector<ParsedUnit> parse(ArrayRef<PlannedUnit> Units, StringRef CudaPath,
                              Session &S) {
  std::map<unsigned, std::vector<PlannedUnit>> Rounds;
  for (const PlannedUnit &U : Units)
    Rounds[roundOf(U)].push_back(U);

  Parser P(CudaPath, S);
  std::vector<ParsedUnit> Parsed;
  StringSet<> Covered;
  for (std::vector<PlannedUnit> &Due : make_second_range(Rounds)) {
    llvm::erase_if(Due, [&](auto &U) { return Covered.contains(U.Job.File); });
    for (ParsedUnit &U : P.run(Due)) {
      if (!U.failed())
        Covered.insert_range(U.coveredFiles());
      Parsed.push_back(std::move(U));
    }
  }
  return Parsed;
}

std::vector<const ParsedUnit *> readable(ArrayRef<ParsedUnit> Units) {
  std::vector<const ParsedUnit *> Result;
  for (const ParsedUnit &U : Units)
    if (!U.failed())
      Result.push_back(&U);
  return Result;
}

Expected<std::vector<ir::LinkUnit>>
linkUnitsOf(ArrayRef<const ParsedUnit *> Units) {
  std::vector<ir::LinkUnit> Result;
  for (const ParsedUnit *U : Units) {
    Expected<ir::UnitSummary> Summary = ir::readSummary(U->Record.Summary);
    if (!Summary)
      return createFileError(U->Job.File, Summary.takeError());
    Result.push_back({U->Job.File, U->Target, U->IsNamed, std::move(*Summary)});
  }
  return Result;
}

Expected<ir::Module> loadModule(const ParsedUnit &U, const Session &S) {
  return ir::readOwnModule([&U, &S](uint64_t Offset, size_t Size) {
    return ExitOnError("cuptr: ")(S.Modules.get(U.Module, Offset, Size));
  });
}

} // namespace cuptr::scan
