#include "checker/scan/project/CompileDatabase.h"

#include "checker/frontend/command/BuildCommand.h"
#include "checker/frontend/command/CompilerKind.h"
#include "checker/support/Nesting.h"
#include "checker/support/Paths.h"
#include "checker/support/SourceText.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cuptr::scan {
namespace {

constexpr StringLiteral DatabaseName = "compile_commands.json";

/// An entry as it is written.
struct RawEntry {
  std::string Directory, File, Output;
  std::vector<frontend::ShellWord> Words;
};

bool fromJSON(const json::Value &Value, RawEntry &Entry, json::Path P) {
  json::ObjectMapper Object(Value, P);
  std::string Command;
  std::vector<std::string> Arguments;
  if (!Object || !Object.map("directory", Entry.Directory) ||
      !Object.map("file", Entry.File) ||
      !Object.mapOptional("output", Entry.Output) ||
      !Object.mapOptional("arguments", Arguments) ||
      !Object.mapOptional("command", Command))
    return false;
  Entry.Words = Arguments.empty() ? frontend::splitShellCommand(Command)
                                  : frontend::asShellWords(Arguments);
  if (Entry.Words.empty())
    P.report("expected 'command' or 'arguments'");
  return !Entry.Words.empty();
}

} // namespace

static std::string inferTarget(StringRef Output) {
  // CMake keeps a target's objects under NAME.dir, and Meson in NAME.p.
  if (size_t End = Output.find(".dir/", Output.rfind("/CMakeFiles/"));
      End != StringRef::npos)
    return Output.take_front(End).str();
  if (StringRef Folder = path::parent_path(Output); Folder.consume_back(".p"))
    return Folder.str();
  // A command that also links names its program.
  bool IsProgram =
      Output != "/dev/null" &&
      is_contained({"", ".out", ".exe", ".so"}, path::extension(Output));
  return IsProgram ? Output.str() : "";
}

/// Removes the output from Job's flags, and returns its path if there is one.
static std::optional<std::string> takeOutput(frontend::CompileJob &Job) {
  auto Option = find_if(Job.Flags, [](StringRef Flag) {
    return Flag == "-o" || Flag == "--output-file";
  });
  if (Job.Flags.end() - Option < 2)
    return std::nullopt;
  std::string Output = realPath(Option[1], Job.Directory);
  Job.Flags.erase(Option, Option + 2);
  return Output;
}

static std::vector<DatabaseEntry> interpret(const RawEntry &Raw,
                                            StringRef DatabaseDir) {
  const std::string Directory = realPath(Raw.Directory, DatabaseDir);
  std::vector<DatabaseEntry> Entries;
  for (frontend::CompileJob &Job :
       frontend::jobsOfCommand(Raw.Words, Directory, Raw.File)) {
    std::optional<std::string> Output = takeOutput(Job);
    if (!Output && !Raw.Output.empty())
      Output = realPath(Raw.Output, Directory);
    Entries.push_back({std::move(Job), Output ? inferTarget(*Output) : ""});
  }
  return Entries;
}

DatabaseEntry interpretCommand(StringRef Directory, StringRef File,
                               ArrayRef<std::string> Arguments) {
  return interpret({Directory.str(), File.str(), "",
                    frontend::asShellWords(Arguments)},
                   "/")
      .front();
}

/// Whether `-x` names one of Languages.
static bool statesLanguage(ArrayRef<std::string> Flags,
                           ArrayRef<StringRef> Languages) {
  StringRef Previous;
  return any_of(Flags, [&](StringRef Flag) {
    const StringRef Before = std::exchange(Previous, Flag);
    return (Before == "-x" || Before == "--x" || Flag.consume_front("-x") ||
            Flag.consume_front("--x")) &&
           is_contained(Languages, Flag.ltrim('='));
  });
}

bool DatabaseEntry::isCuda() const {
  return fileKind(Job.File) == FileKind::Cuda ||
         statesLanguage(Job.Flags, {"cu", "cuda"}) ||
         frontend::compilerKind(Job.Compiler) ==
             frontend::CompilerKind::NvccWrapper;
}

/// Bear also records the steps that a compiler runs, with temporary files.
static bool isInternalStep(const RawEntry &Raw) {
  return any_of(std::array{Raw.File, Raw.Output},
                [](StringRef File) {
                  return path::filename(File).starts_with("tmpxft_");
                }) ||
         any_of(Raw.Words, [](const frontend::ShellWord &Word) {
           return Word.Text == "-cc1";
         });
}

Expected<std::vector<DatabaseEntry>> parseDatabase(StringRef Text,
                                                   StringRef Path) {
  if (isNestedTooDeeply(Text))
    return createFileError(Path, createStringError("nested too deeply"));
  auto Raw = json::parse<std::vector<RawEntry>>(Text, "entries");
  if (!Raw)
    return createFileError(Path, createStringError("not a compile database: " +
                                                   toString(Raw.takeError())));
  std::string Folder = realPath(path::parent_path(Path));
  std::vector<DatabaseEntry> Entries;
  for (const RawEntry &R : *Raw)
    for (DatabaseEntry &Entry : interpret(R, Folder))
      if ((isSource(fileKind(Entry.Job.File)) ||
           statesLanguage(Entry.Job.Flags, {"c", "c++", "cu", "cuda"})) &&
          !isInternalStep(R))
        Entries.push_back(std::move(Entry));
  return Entries;
}

std::string databaseAt(StringRef Path) {
  return sys::fs::is_directory(Path) ? joinPath(Path, DatabaseName)
                                     : Path.str();
}

Expected<std::vector<DatabaseEntry>> readDatabase(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return createFileError(Path, Text.takeError());
  return parseDatabase(*Text, Path);
}

std::optional<std::string> findDatabase(StringRef Folder, StringRef Root) {
  for (; !Folder.empty() && isUnder(Folder, Root);
       Folder = path::parent_path(Folder))
    for (const std::string &Place : {Folder.str(), joinPath(Folder, "build")})
      if (std::string File = joinPath(Place, DatabaseName);
          sys::fs::exists(File))
        return File;
  return std::nullopt;
}

} // namespace cuptr::scan
