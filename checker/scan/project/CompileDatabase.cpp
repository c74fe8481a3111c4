#include "checker/scan/project/CompileDatabase.h"

#include "checker/support/Nesting.h"
#include "checker/support/Paths.h"
#include "checker/support/SourceText.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cuptr::scan {
namespace {

constexpr StringLiteral DatabaseName = "compile_commands.json";

/// An entry as it is written.
struct RawEntry {
  std::string Directory, File, Output;
  std::vector<std::string> Arguments;
};

std::vector<std::string> splitCommand(StringRef Command) {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  SmallVector<const char *, 64> Words;
  cl::TokenizeGNUCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

bool fromJSON(const json::Value &Value, RawEntry &Entry, json::Path P) {
  json::ObjectMapper Object(Value, P);
  std::string Command;
  if (!Object || !Object.map("directory", Entry.Directory) ||
      !Object.map("file", Entry.File) ||
      !Object.mapOptional("output", Entry.Output) ||
      !Object.mapOptional("arguments", Entry.Arguments) ||
      !Object.mapOptional("command", Command))
    return false;
  if (Entry.Arguments.empty())
    Entry.Arguments = splitCommand(Command);
  if (Entry.Arguments.empty())
    P.report("expected 'command' or 'arguments'");
  return !Entry.Arguments.empty();
}

} // namespace

/// The compiler and its arguments, without the shell and launchers around them.
static ArrayRef<std::string> compilerCall(ArrayRef<std::string> Words) {
  if (Words.size() > 3 && Words[0] == "cd" && Words[2] == "&&")
    Words = Words.drop_front(3);
  auto IsLauncher = [](StringRef Word) {
    return Word.contains('=') ||
           is_contained({"env", "ccache", "sccache", "distcc", "icecc"},
                        path::stem(Word));
  };
  while (Words.size() > 1 && IsLauncher(Words[0]) &&
         !StringRef(Words[1]).starts_with("-"))
    Words = Words.drop_front();
  return Words.take_front(
      1 + Words.drop_front()
              .take_until([](StringRef W) { return W == "&&" || W == ";"; })
              .size());
}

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

static DatabaseEntry interpret(const RawEntry &Raw, StringRef DatabaseDir) {
  DatabaseEntry Entry;
  frontend::CompileJob &Job = Entry.Job;
  Job.Directory = realPath(Raw.Directory, DatabaseDir);
  Job.File = sourcePath(Raw.File, Job.Directory);

  ArrayRef<std::string> Words = compilerCall(Raw.Arguments);
  Job.Compiler = Words.front();
  StringRef Output = Raw.Output;
  for (size_t I = 1; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    if ((Word == "-o" || Word == "--output-file") && I + 1 < Words.size())
      Output = Words[++I];
    else if (path::filename(Word) != path::filename(Job.File) ||
             sourcePath(Word, Job.Directory) != Job.File)
      Job.Flags.push_back(Word.str());
  }
  if (!Output.empty())
    Entry.Target = inferTarget(realPath(Output, Job.Directory));
  return Entry;
}

DatabaseEntry interpretCommand(StringRef Directory, StringRef File,
                               std::vector<std::string> Arguments) {
  return interpret({Directory.str(), File.str(), "", std::move(Arguments)},
                   "/");
}

/// Whether `-x` names one of Languages.
static bool statesLanguage(ArrayRef<std::string> Flags,
                           ArrayRef<StringRef> Languages) {
  return any_of(zip(Flags, drop_begin(Flags, !Flags.empty())),
                [&](const auto &Pair) {
                  auto [Flag, Value] = Pair;
                  return Flag == "-x" && is_contained(Languages, Value);
                });
}

bool DatabaseEntry::isCuda() const {
  return fileKind(Job.File) == FileKind::Cuda ||
         statesLanguage(Job.Flags, {"cu", "cuda"});
}

/// Bear also records the steps that a compiler runs, with temporary files.
static bool isInternalStep(const RawEntry &Raw) {
  return any_of(std::array{Raw.File, Raw.Output},
                [](StringRef File) {
                  return path::filename(File).starts_with("tmpxft_");
                }) ||
         is_contained(Raw.Arguments, "-cc1");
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
  for (const RawEntry &R : *Raw) {
    DatabaseEntry Entry = interpret(R, Folder);
    if ((isSource(fileKind(Entry.Job.File)) ||
         statesLanguage(Entry.Job.Flags, {"c", "c++", "cu", "cuda"})) &&
        !isInternalStep(R))
      Entries.push_back(std::move(Entry));
  }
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
