#include "checker/frontend/command/BuildCommand.h"

#include "checker/frontend/command/CompilerKind.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::frontend {
namespace {

using Words = ArrayRef<ShellWord>;

/// One program that the command runs.
struct Call {
  CompileJob Job;
  bool IsCompiler = false;
  bool NamesFile = false;
  bool OnlyPreprocesses = false;

  /// Of a command's calls, those that rank highest compile the file.
  auto rank() const {
    return std::tuple(IsCompiler, NamesFile, !OnlyPreprocesses);
  }
};

/// Follows a command as a shell would. A CompileJob serves as the shell's
/// state: its folder, its variables and the doubts so far.
class CommandReader {
public:
  void readScript(Words Script, CompileJob State);
  std::vector<Call> Calls;

private:
  void readSimpleCommand(Words Command, CompileJob &State);
  /// Returns false if Command does not hand a script to a shell.
  bool readShellCall(Words Command, const CompileJob &State);
  void addCall(Words Command, CompileJob Job, bool IsCompiler);

  /// Returns false if Command is no `cd`, `pushd` or `popd`.
  bool readChangeOfFolder(Words Command, CompileJob &State);

  unsigned OpenShells = 0;
  std::string PreviousFolder;
  std::vector<std::string> PushedFolders;
};

} // namespace

static bool isAssignment(StringRef Word) {
  StringRef Name =
      Word.take_while([](char C) { return isAlnum(C) || C == '_'; });
  return !Name.empty() && Word.substr(Name.size()).starts_with("=");
}

/// Word's text, with `$PWD` filled in. Any other expansion adds a doubt.
static std::string valueOf(const ShellWord &Word, CompileJob &State) {
  if (Word.Is == ShellWord::Literal)
    return Word.Text;
  if (Word.Is == ShellWord::Unfinished) {
    State.Doubts.emplace_back("a quote is never closed");
    return Word.Text;
  }
  for (StringRef Here : {"$PWD", "${PWD}", "$(pwd)", "`pwd`"}) {
    auto [Before, After] = StringRef(Word.Text).split(Here);
    if (Before != Word.Text && (After.empty() || After.starts_with("/")) &&
        (Before + After).str().find_first_of("$`") == std::string::npos)
      return (Before + State.Directory + After).str();
  }
  State.Doubts.push_back("the value of '" + Word.Text + "' is unknown");
  return Word.Text;
}

static void assign(const ShellWord &Word, CompileJob &State) {
  StringRef Name = StringRef(Word.Text).split('=').first;
  if (is_contained(FlagVariables, Name) ||
      is_contained({"OMPI_CXX", "MPICH_CXX"}, Name))
    State.Environment.push_back(valueOf(Word, State));
}

static void changeDirectory(const ShellWord &Word, CompileJob &State) {
  const std::string Name = valueOf(Word, State);
  const std::string Target = realPath(Name, State.Directory);
  // Some tools record the folder in which the compiler ran, and the `cd` too.
  if (sys::fs::is_directory(Target) ||
      !StringRef(State.Directory).ends_with("/" + Name))
    State.Directory = Target;
}

/// Reads the options of `env` or `cmake -E env`, and returns what follows.
static Words readEnvOptions(Words Rest, CompileJob &State) {
  for (; !Rest.empty() && StringRef(Rest[0].Text).starts_with("-");
       Rest = Rest.drop_front()) {
    auto [Option, Joined] = StringRef(Rest[0].Text).split('=');
    if (is_contained({"-", "-i", "--ignore-environment"}, Option)) {
      for (StringRef Name : FlagVariables)
        assign({Name.str() + "="}, State);
      continue;
    }
    const bool Unsets = Option == "-u" || Option == "--unset";
    if (!Unsets && Option != "-C" && Option != "--chdir")
      continue;
    ShellWord Value{Joined.str(), Rest[0].Is};
    if (Joined.empty() && Rest.size() > 1) {
      Rest = Rest.drop_front();
      Value = Rest[0];
    }
    if (Unsets)
      assign({Value.Text + "="}, State);
    else
      changeDirectory(Value, State);
  }
  return Rest;
}

/// An MPI wrapper runs the compiler that an option or a variable names.
static std::string compilerBehind(Words Command, const CompileJob &Job) {
  const std::string &Program = Command[0].Text;
  if (!StringRef(programName(Program)).starts_with("mpi"))
    return Program;
  for (const ShellWord &Word : Command)
    if (StringRef Option = Word.Text; Option.consume_front("-cxx="))
      return Option.str();
  for (StringRef Variable : reverse(Job.Environment))
    if (Variable.consume_front("OMPI_CXX=") ||
        Variable.consume_front("MPICH_CXX="))
      return Variable.str();
  return Program;
}

void CommandReader::addCall(Words Command, CompileJob Job, bool IsCompiler) {
  Call Result{.IsCompiler = IsCompiler};
  Job.Compiler = compilerBehind(Command, Job);
  if (!IsCompiler)
    Job.Doubts.push_back("'" + sys::path::filename(Job.Compiler).str() +
                         "' is not a compiler that cuptr knows");
  // The entry may name its file as the compiler does, from after a `cd`.
  if (std::string Moved = sourcePath(Job.ListedFile, Job.Directory);
      !sys::fs::exists(Job.File) && sys::fs::exists(Moved))
    Job.File = Moved;
  Job.ListedFile = Job.File;

  StringRef Previous;
  for (const ShellWord &Word : Command.drop_front()) {
    const StringRef Text = Word.Text;
    const bool IsForLinker = Previous == "-o" || Previous == "-Xlinker" ||
                             Text.starts_with("-Wl,") || Text.starts_with("-L");
    const std::string Value = IsForLinker ? Word.Text : valueOf(Word, Job);
    Previous = Text;
    if (sys::path::filename(Value) == sys::path::filename(Job.File) &&
        sourcePath(Value, Job.Directory) == Job.File) {
      Result.NamesFile = true;
      continue;
    }
    if (Text.starts_with("-cxx="))
      continue;
    Result.OnlyPreprocesses |= is_contained(
        {"-E", "-M", "-MM", "--preprocess", "--generate-dependencies"}, Text);
    Job.Flags.push_back(Value);
  }
  Result.Job = std::move(Job);
  Calls.push_back(std::move(Result));
}

bool CommandReader::readShellCall(Words Command, const CompileJob &State) {
  constexpr unsigned MaxShells = 8;
  const std::string Name = programName(Command[0].Text);
  const bool IsPosix =
      is_contained({"sh", "bash", "dash", "ash", "ksh", "zsh"}, Name);
  if ((!IsPosix && Name != "cmd" && Name != "eval") || OpenShells == MaxShells)
    return false;

  Words Script = Command.drop_front();
  if (Name != "eval") {
    Script = Script.drop_until([&](const ShellWord &Word) {
      StringRef Option = Word.Text;
      return IsPosix ? Option.consume_front("-") && all_of(Option, isAlpha) &&
                           Option.contains('c')
                     : Option.equals_insensitive("/c");
    });
    if (Script.size() < 2)
      return false;
    Script = Script.drop_front();
    if (Script.size() > 1 && Script[0].Text == "--")
      Script = Script.drop_front();
  }
  ++OpenShells;
  // A variable that the outer shell expands is still in the script's text.
  if (!Script.empty() && (IsPosix || Script.size() == 1)) {
    CompileJob Inner = State;
    if (Script[0].Is == ShellWord::Unfinished)
      valueOf(Script[0], Inner);
    readScript(splitShellCommand(Script[0].Text), std::move(Inner));
  } else {
    readScript(Script, State);
  }
  --OpenShells;
  return true;
}

bool CommandReader::readChangeOfFolder(Words Command, CompileJob &State) {
  const StringRef Name = Command[0].Text;
  if (!is_contained({"cd", "pushd", "popd"}, Name))
    return false;
  const std::string From = State.Directory;
  if (Name == "popd" && !PushedFolders.empty()) {
    State.Directory = PushedFolders.back();
    PushedFolders.pop_back();
  } else if (Command.back().Text == "-" && !PreviousFolder.empty()) {
    State.Directory = PreviousFolder;
  } else if (Name == "popd" || Command.size() == 1 ||
             Command.back().Text == "-") {
    State.Doubts.push_back("'" + Name.str() + "' leads to an unknown folder");
  } else {
    changeDirectory(Command.back(), State);
  }
  if (Name == "pushd")
    PushedFolders.push_back(From);
  PreviousFolder = From;
  return true;
}

void CommandReader::readSimpleCommand(Words Command, CompileJob &State) {
  Command = Command.drop_while([](const ShellWord &Word) {
    return is_contained({"{", "if", "then", "else", "!"}, Word.Text);
  });
  if (Command.empty() || readChangeOfFolder(Command, State))
    return;
  const StringRef First = Command[0].Text;
  if ((First == "source" || First == ".") && Command.size() > 1) {
    State.Doubts.push_back("'" + Command[1].Text + "' may set flags");
    return;
  }
  if (First == "export" || First == "unset") {
    for (const ShellWord &Word : Command.drop_front())
      if (First == "unset")
        assign({Word.Text + "="}, State);
      else if (isAssignment(Word.Text))
        assign(Word, State);
    return;
  }
  if (is_contained({":", "[", "echo", "printf", "test", "mkdir", "rm", "which"},
                   First))
    return;

  // A launcher, such as ccache or time, hands on the compiler's command as it
  // is. So all that comes before the compiler is skipped.
  CompileJob Job = State;
  for (Words Rest = Command; !Rest.empty();) {
    const ShellWord &Word = Rest[0];
    const std::string Name = programName(Word.Text);
    if (isAssignment(Word.Text)) {
      assign(Word, Job);
    } else if (readShellCall(Rest, Job)) {
      return;
    } else if (compilerKind(Word.Text) != CompilerKind::Unknown) {
      return addCall(Rest, std::move(Job), /*IsCompiler=*/true);
    } else if (Name == "env") {
      Rest = readEnvOptions(Rest.drop_front(), Job);
      continue;
    } else if (Name == "chdir" && Rest.size() > 1) {
      Rest = Rest.drop_front();
      changeDirectory(Rest[0], Job);
    } else if (Name == "xargs") {
      Job.Doubts.emplace_back("'xargs' adds arguments to it");
    }
    Rest = Rest.drop_front();
  }

  Command = Command.drop_while(
      [](const ShellWord &Word) { return isAssignment(Word.Text); });
  if (Command.empty())
    State = std::move(Job);
  else
    addCall(Command, std::move(Job), /*IsCompiler=*/false);
}

void CommandReader::readScript(Words Script, CompileJob State) {
  std::vector<CompileJob> Outer;
  while (!Script.empty()) {
    Words Command = Script.take_while(
        [](const ShellWord &Word) { return Word.Is < ShellWord::Separator; });
    readSimpleCommand(Command, State);
    Script = Script.drop_front(Command.size());
    if (Script.empty())
      return;
    if (Script[0].Is == ShellWord::OpenSubshell) {
      Outer.push_back(State);
    } else if (Script[0].Is == ShellWord::CloseSubshell) {
      State = std::move(Outer.back());
      Outer.pop_back();
    }
    Script = Script.drop_front();
  }
}

std::vector<CompileJob> jobsOfCommand(Words Command, StringRef Directory,
                                      StringRef File) {
  CompileJob Start{.File = sourcePath(File, Directory),
                   .Directory = Directory.str(),
                   .ListedFile = File.str()};
  CommandReader Reader;
  Reader.readScript(Command, Start);
  if (Reader.Calls.empty()) {
    Start.ListedFile = Start.File;
    Start.Doubts = {"it runs no compiler"};
    return {Start};
  }

  const auto Best = max_element(Reader.Calls, [](const Call &A, const Call &B) {
                      return A.rank() < B.rank();
                    })->rank();
  std::vector<CompileJob> Jobs;
  for (Call &C : Reader.Calls) {
    if (C.rank() != Best)
      continue;
    const bool IsRivalled = any_of(Reader.Calls, [&](const Call &Other) {
      return &Other != &C && (Other.NamesFile || Other.rank() == Best);
    });
    Jobs.push_back(std::move(C.Job));
    if (C.IsCompiler && !C.NamesFile && IsRivalled)
      Jobs.back().Doubts.emplace_back("no compiler in it names the file");
    if (!C.IsCompiler || !C.NamesFile)
      break;
  }
  return Jobs;
}

} // namespace cuptr::frontend
