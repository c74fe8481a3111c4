#include "checker/scan/stages/Parsing.h"

#include "checker/ir/Serialization.h"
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
  ParseRecord Record;
  StringRef Module;

  bool read(StringRef Bytes) {
    return wire::decode(Bytes, Dependencies, Record, Module);
  }
};

class Parser {
public:
  Parser(StringRef CudaPath, Session &S)
      : Options{CudaPath.str(), S.Saved.headerFolder(), S.Shortcuts}, S(S),
        States(S.Saved.folder()) {}

  std::vector<ParsedUnit> run(ArrayRef<Unit> Units);

private:
  std::string cacheKey(const CompileJob &Job) const;
  bool restore(StringRef Key, ParsedUnit &U);
  void receive(StringRef Key, ParsedUnit &U, const WorkerResult &Result);
  void accept(ParsedUnit &U, ParseOutput &Output);

  frontend::ParseOptions Options;
  Session &S;
  FileStates States;
};

} // namespace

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
  Record.Summary = serialise(ir::summarize(Result.Module));
  return wire::encode(Result.Dependencies, Record, serialise(Result.Module));
}

std::string Parser::cacheKey(const CompileJob &Job) const {
  std::vector<std::string> Environment;
  for (StringRef Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Environment.push_back(sys::Process::GetEnv(Name).value_or(""));
  return digest(wire::encode(RecordVersion, StringRef(ParserBuildId), Job,
                             Options.CudaPath, Options.Use, Environment));
}

void Parser::accept(ParsedUnit &U, ParseOutput &Output) {
  U.Record = std::move(Output.Record);
  S.Dependencies.insert_range(Output.Dependencies);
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
  if (!States.changedDuringScan(Output.Dependencies))
    S.Saved.put(Key, wire::encode(State, Result.Output));
}

std::vector<ParsedUnit> Parser::run(ArrayRef<Unit> Units) {
  std::vector<ParsedUnit> Parsed;
  for (const Unit &U : Units)
    Parsed.push_back({U});

  // A file that several targets build alike is parsed once.
  StringMap<const ParsedUnit *> FirstWithKey;
  std::vector<std::pair<ParsedUnit *, const ParsedUnit *>> Twins;
  std::vector<Task> Tasks;
  for (ParsedUnit &U : Parsed) {
    auto [First, IsNew] = FirstWithKey.try_emplace(cacheKey(U.Job), &U);
    StringRef Key = First->getKey();
    if (!IsNew)
      Twins.emplace_back(&U, First->second);
    else if (!restore(Key, U))
      Tasks.push_back(
          {U.Job.File, [&] { return parseInWorker(U.Job, Options); },
           [&, Key](const WorkerResult &Result) { receive(Key, U, Result); }});
  }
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

std::vector<ParsedUnit> parseEach(ArrayRef<Unit> Units, StringRef CudaPath,
                                  Session &S) {
  return Parser(CudaPath, S).run(Units);
}

/// Removes the parts of the units that failed, or of those that did not.
static void dropParts(std::vector<ParsedUnit> &Units, bool OfFailed) {
  // Of files that include each other, the one that sorts first stays.
  StringMap<const ParsedUnit *> ByPath;
  for (const ParsedUnit &U : Units)
    ByPath[U.Job.File] = &U;
  auto Includes = [&](const ParsedUnit &U, StringRef Path) {
    return U.failed() == OfFailed && is_contained(U.Record.ProjectFiles, Path);
  };
  StringSet<> Included;
  for (const ParsedUnit &U : Units)
    for (const std::string &Path : U.Record.ProjectFiles)
      if (const ParsedUnit *Other = ByPath.lookup(Path);
          Other && Path != U.Job.File && U.failed() == OfFailed &&
          (!U.MayBeIncluded || U.Job.File < Path ||
           !Includes(*Other, U.Job.File)))
        Included.insert(Path);
  llvm::erase_if(Units, [&](const ParsedUnit &U) {
    return U.MayBeIncluded && Included.contains(U.Job.File) &&
           (!OfFailed || U.Record.Status != FileStatus::Full);
  });
}

void dropIncluded(std::vector<ParsedUnit> &Units) {
  // In this order, only a failure that is reported can stand for its parts.
  dropParts(Units, /*OfFailed=*/false);
  dropParts(Units, /*OfFailed=*/true);
}

std::vector<ParsedUnit> parseProject(ArrayRef<Unit> Units, StringRef CudaPath,
                                     Session &S) {
  std::vector<Unit> Certain, Doubtful;
  for (const Unit &U : Units)
    (U.MayBeIncluded ? Doubtful : Certain).push_back(U);

  Parser P(CudaPath, S);
  std::vector<ParsedUnit> Parsed = P.run(Certain);
  // An `#include` may have stood in a branch that was not taken.
  StringSet<> Included;
  for (const ParsedUnit &U : Parsed)
    if (!U.failed())
      Included.insert_range(U.Record.ProjectFiles);
  llvm::erase_if(Doubtful,
                 [&](const Unit &U) { return Included.contains(U.Job.File); });
  append_range(Parsed, P.run(Doubtful));

  dropIncluded(Parsed);
  llvm::sort(Parsed, inPlanOrder);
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
  Expected<std::string> Bytes = S.Modules.get(U.Module);
  if (!Bytes)
    return Bytes.takeError();
  Expected<ir::Module> Module = ir::readModule(*Bytes);
  if (Module)
    Module->Functions.leaveIn([&U, &S](uint64_t Distance, size_t Size) {
      return ExitOnError("cuptr: ")(
          S.Modules.get(U.Module, U.Module.Size - Distance, Size));
    });
  return Module;
}

} // namespace cuptr::scan
