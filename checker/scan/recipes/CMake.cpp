// Follows CMakeLists.txt through its default options to its targets' flags.
#include "checker/scan/recipes/CMakeSyntax.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cuptr::scan {
namespace {

using Words = std::vector<std::string>;
using Flags = std::vector<StatedFlag>;

class CMakeReader : RecipeReader {
public:
  explicit CMakeReader(StringRef Root) : Root(Root) {}
  Recipe run(StringRef Path, unsigned CudaVersion);

private:
  /// What a folder inherits from the one above.
  struct Scope {
    cmake::Variables Known;
    Flags Shared;
    std::string Dir;
    /// It adds folders whose names are not plain.
    bool HasUnnamedFolders = false;
  };
  struct Target {
    BuildTarget Own;
    std::string Dir;
    Flags Public; ///< For the targets that link it.
    Words Linked;
  };

  void readFolder(StringRef Dir);
  void readFile(StringRef Path);
  void skip(ArrayRef<cmake::Command> Block);
  void runAll(ArrayRef<cmake::Command> Commands, StringRef Path);
  Words evaluate(const cmake::Command &Next, StringRef Path);
  void assign(StringRef Name, ArrayRef<std::string> Values,
              bool Appends = false);
  bool setVariable(StringRef Name, ArrayRef<std::string> Given);
  void project(ArrayRef<std::string> Given);
  void include(StringRef Name);
  void lookFor(StringRef Package);
  void configure(StringRef Template, StringRef Output);
  Flags settingsFrom(StringRef Command, ArrayRef<std::string> Given);
  void addSources(Target &Of, ArrayRef<std::string> Given);
  void describeTarget(StringRef Command, ArrayRef<std::string> Given);
  void command(StringRef Name, ArrayRef<std::string> Given);
  Flags flagsOfFolder();
  void addPublicFlags(const Target &Of, Flags &To, StringSet<> &Seen);

  StringRef Root;
  Scope Here;
  Branches Conditions;
  std::map<std::string, Target> Targets;
  /// By folder.
  std::map<std::string, Flags> FolderFlags;
  unsigned Depth = 0;
};

/// Stands for the build folder, which does not exist.
constexpr StringLiteral BuildDir = "/cuptr-build";

} // namespace

Words CMakeReader::evaluate(const cmake::Command &Next, StringRef Path) {
  Words Given;
  // An expression may run over several arguments.
  ptrdiff_t OpenGenerators = 0;
  for (const cmake::Argument &Word : Next.Arguments) {
    const std::string Origin = origin(Path, Word.Line);
    const StringRef Raw = Word.Text;
    const bool IsInside = OpenGenerators > 0;
    OpenGenerators = std::max<ptrdiff_t>(
        OpenGenerators + ptrdiff_t(Raw.count("$<") - Raw.count('>')), 0);
    const std::string Text =
        IsInside || OpenGenerators
            ? Unknown
            : cmake::withoutGenerators(Here.Known.expand(Raw, Origin));
    spend(Text.size() + Origin.size());
    if (Word.IsQuoted) {
      Given.push_back(Text);
      continue;
    }
    for (const StringRef Element : split(Text, ';'))
      if (!plain(Element).empty())
        Given.push_back(Origin + Element.str());
  }
  return Given;
}

void CMakeReader::assign(StringRef Name, ArrayRef<std::string> Values,
                         bool Appends) {
  const std::string Old = Here.Known.get(Name).value_or("");
  std::string New = join(Values, ";");
  if (Conditions.reached() == Truth::Maybe) {
    // What both outcomes have stays known.
    Appends |= !plain(Old).empty() && plain(New).starts_with(plain(Old));
    New = Unknown;
  }
  Here.Known.set(Name, Appends && !Old.empty() ? Old + ";" + New : New);
}

/// False if the command is none of those that set a variable.
bool CMakeReader::setVariable(StringRef Name, ArrayRef<std::string> Given) {
  const std::string First = plain(Given[0]);
  const std::string Second = Given.size() > 1 ? plain(Given[1]) : "";
  auto IsSet = [&] {
    return Here.Known.get(First).value_or(Unknown) != Unknown;
  };
  if (Name == "set") {
    const ArrayRef<std::string> Values =
        Given.drop_front().take_until([](StringRef Word) {
          return is_contained({"CACHE", "PARENT_SCOPE"}, plain(Word));
        });
    if (Values.size() + 1 == Given.size() || plain(Given.back()) == "FORCE" ||
        !IsSet())
      assign(First, Values);
  } else if (Name == "option" || Name == "cmake_dependent_option") {
    if (!IsSet())
      assign(First, Name != "option"   ? Unknown
                    : Given.size() > 2 ? Given[2]
                                       : "OFF");
  } else if (Name == "unset") {
    Here.Known.unset(First);
  } else if (Name == "list" && is_contained({"APPEND", "PREPEND"}, First)) {
    assign(Second, Given.drop_front(std::min<size_t>(2, Given.size())), true);
  } else if (Name == "string" && First == "APPEND" && Given.size() > 2) {
    assign(Second,
           Here.Known.get(Second).value_or("") + join(Given.drop_front(2), ""));
  } else if (Name == "file" && First.starts_with("GLOB") && Given.size() > 2) {
    Words Patterns;
    for (const std::string &Pattern : Given.drop_front(2))
      Patterns.push_back(joinPath(Here.Dir, plain(Pattern)));
    assign(Second, Patterns);
  } else {
    return Name == "list" && First.starts_with("REMOVE_DUP");
  }
  return true;
}

void CMakeReader::project(ArrayRef<std::string> Given) {
  const std::string Name = plain(Given[0]);
  Here.Known.IsComplete = true;
  Here.Known.set("PROJECT_NAME", Name);
  const auto *Version =
      find_if(Given, [](StringRef Word) { return plain(Word) == "VERSION"; });
  for (const std::string &Prefix : {std::string("PROJECT"), Name}) {
    Here.Known.set(Prefix + "_SOURCE_DIR", Here.Dir);
    Here.Known.set(Prefix + "_BINARY_DIR", BuildDir.str());
    if (Given.end() - Version < 2)
      continue;
    const std::string Whole = plain(Version[1]);
    Here.Known.set(Prefix + "_VERSION", Whole);
    StringRef Rest = Whole;
    for (const char *Part : {"_MAJOR", "_MINOR", "_PATCH"}) {
      Here.Known.set(Prefix + "_VERSION" + Part, Rest.split('.').first.str());
      Rest = Rest.split('.').second;
    }
  }
}

void CMakeReader::include(StringRef Name) {
  Words Paths = {realPath(Name, Here.Dir)};
  const std::string Modules =
      plain(Here.Known.get("CMAKE_MODULE_PATH").value_or(""));
  for (const StringRef Dir : split(Modules, ';'))
    Paths.push_back(realPath((Dir + "/" + Name + ".cmake").str(), Here.Dir));
  for (const std::string &Path : Paths)
    if (isUnder(Path, Root) && sys::fs::is_regular_file(Path))
      return readFile(Path);
}

void CMakeReader::lookFor(StringRef Package) {
  for (const std::string &Spelling : {Package.str(), Package.upper()})
    if (!Here.Known.get(Spelling + "_FOUND"))
      Here.Known.set(Spelling + "_FOUND", Unknown);
}

void CMakeReader::configure(StringRef Template, StringRef Output) {
  const FileKind Kind = fileKind(Output);
  frontend::ConfiguredHeader Header{joinPath(BuildDir, Output),
                                    realPath(Template, Here.Dir)};
  if ((Kind != FileKind::Header && Kind != FileKind::CudaHeader) ||
      !isUnder(Header.Template, Root))
    return;
  static const Regex Use(
      "(@|\\$\\{|cmakedefine(01)?[ \t]+)([A-Za-z_][A-Za-z0-9_]*)");
  const std::string Text = textOrEmpty(Header.Template);
  SmallVector<StringRef> Match;
  for (const StringRef Line : split(Text, '\n'))
    for (StringRef Rest = Line; Use.match(Rest, &Match);
         Rest = Rest.substr(Match[0].end() - Rest.begin()))
      if (const std::string Value =
              plain(Here.Known.get(Match[3]).value_or(Unknown));
          isKnown(Value))
        Header.Settings.push_back(Match[3].str() + "=" + Value);
      else
        doubt(Line);
  Result.Headers.push_back(std::move(Header));
}

/// For `add_definitions`, `target_include_directories` and their kin.
Flags CMakeReader::settingsFrom(StringRef Command,
                                ArrayRef<std::string> Given) {
  Words All;
  bool IsSystem = false;
  for (const std::string &Marked : Given)
    for (const StringRef Element : split(Marked, ';')) {
      const std::string Word = plain(Element);
      IsSystem |= Word == "SYSTEM";
      const std::string Item = (lastOrigin(Marked) + Element).str();
      if (Word.empty() || Word == "SYSTEM")
        continue;
      if (Command.ends_with("include_directories"))
        All.push_back(prefixed(IsSystem ? "-isystem=" : "-I", Item));
      else if (Command.ends_with("compile_definitions"))
        All.push_back(Word.starts_with("-D") ? Item : prefixed("-D", Item));
      else if (Command.ends_with("compile_features"))
        All.push_back(lastOrigin(Item).str() + "-std=c++" +
                      StringRef(Word).split("_std_").second.str());
      else if (StringRef(Word).contains('"'))
        All.push_back(Item);
      else
        append_range(All, shellWords(Item));
    }
  return flagsIn(All, Here.Dir);
}

void CMakeReader::addSources(Target &Of, ArrayRef<std::string> Given) {
  for (const std::string &Word : Given)
    if (const std::string Path = plain(Word); isKnown(Path)) {
      Result.BuildsCuda |= fileKind(Path) == FileKind::Cuda;
      if (fileKind(Path) != FileKind::Other)
        Of.Own.Sources.push_back(realPath(Path, Here.Dir));
    }
}

void CMakeReader::describeTarget(StringRef Command,
                                 ArrayRef<std::string> Given) {
  Target &Of = Targets[plain(Given.consume_front())];
  if (Of.Dir.empty())
    Of.Dir = Here.Dir;
  if (!Command.contains("target") && Command != "set_property")
    return addSources(Of, Given);
  if (Command.starts_with("set_")) {
    for (auto [Key, Value] : zip(Given, drop_begin(Given, !Given.empty())))
      if (is_contained({"CUDA_STANDARD", "CXX_STANDARD"}, plain(Key)))
        append_range(Of.Own.Flags,
                     flagsIn(prefixed("-std=c++", Value), Of.Dir));
      else if (plain(Key) == "COMPILE_DEFINITIONS")
        append_range(Of.Own.Flags, settingsFrom("compile_definitions", Value));
    return;
  }

  std::string Reach = "PUBLIC";
  Words System;
  for (const std::string &Word : Given) {
    if (is_contained({"PRIVATE", "PUBLIC", "INTERFACE"}, plain(Word))) {
      Reach = plain(Word);
    } else if (plain(Word) == "SYSTEM") {
      System = {Word};
    } else if (Command == "target_sources") {
      addSources(Of, Word);
    } else if (Command == "target_link_libraries") {
      Of.Linked.push_back(plain(Word));
    } else {
      Words One = System;
      One.push_back(Word);
      const Flags Stated = settingsFrom(Command, One);
      if (Reach != "INTERFACE")
        append_range(Of.Own.Flags, Stated);
      if (Reach != "PRIVATE")
        append_range(Of.Public, Stated);
    }
  }
}

void CMakeReader::command(StringRef Name, ArrayRef<std::string> Given) {
  const std::string First = plain(Given[0]);
  const bool IsCertain = Conditions.reached() == Truth::Yes;
  if (!IsCertain && Name != "message")
    for (const std::string &Word : Given)
      doubt(Word);
  if (setVariable(Name, Given))
    return;
  if (is_contained({"project", "enable_language", "find_package"}, Name))
    Result.BuildsCuda |= any_of(
        Given, [](StringRef Word) { return plain(Word).starts_with("CUDA"); });

  if (Name == "project") {
    project(Given);
  } else if (Name == "find_package" || Name.starts_with("pkg_")) {
    lookFor(First);
  } else if (Name == "include") {
    include(First);
  } else if (Name == "configure_file" && Given.size() > 1) {
    configure(First, plain(Given[1]));
  } else if (Name.ends_with("add_library") ||
             Name.ends_with("add_executable") ||
             Name.ends_with("_add_module") || Name == "target_sources") {
    describeTarget(Name, Given);
  } else if (Name.starts_with("target_") || Name == "set_target_properties") {
    if (IsCertain || Name == "target_include_directories")
      describeTarget(Name, Given);
  } else if (Name == "set_property" && First == "TARGET" && Given.size() > 1) {
    if (IsCertain)
      describeTarget(Name, Given.drop_front());
  } else if (Name.ends_with("include_directories") ||
             is_contained({"add_definitions", "add_compile_definitions",
                           "add_compile_options"},
                          Name)) {
    if (IsCertain)
      append_range(Here.Shared, settingsFrom(Name, Given));
  } else if (!is_contained(
                 {"message", "install", "mark_as_advanced", "set_property"},
                 Name)) {
    // Any word may name a variable that the command sets.
    const bool Edits = Name == "list" || Name == "string" || Name == "math";
    for (const std::string &Word : Given)
      if (!Here.Known.get(plain(Word)) || (Edits && Name != "list"))
        if (Edits || plain(Word).find('_') != std::string::npos)
          Here.Known.set(plain(Word), Unknown);
  }
}

/// Functions are not followed, so what they might set is unknown.
void CMakeReader::skip(ArrayRef<cmake::Command> Block) {
  for (const cmake::Command &Next : Block) {
    Here.HasUnnamedFolders |= Next.Name == "add_subdirectory";
    if (Next.Name == "find_package" && !Next.Arguments.empty())
      lookFor(Next.Arguments[0].Text);
    if (Next.Name.ends_with("definitions") || Next.Name.ends_with("options"))
      for (const cmake::Argument &Word : Next.Arguments)
        doubt(Word.Text);
    if ((Next.Name == "set" || Next.Name == "option") &&
        !Next.Arguments.empty() && !Here.Known.get(Next.Arguments[0].Text))
      Here.Known.set(Next.Arguments[0].Text, Unknown);
  }
}

void CMakeReader::runAll(ArrayRef<cmake::Command> Commands, StringRef Path) {
  constexpr unsigned MaxDepth = 32, CostOfCommand = 64;
  const SaveAndRestore Deeper(Depth, Depth + 1);
  while (!Commands.empty() && Depth < MaxDepth && spend(CostOfCommand)) {
    const cmake::Command &Next = Commands.front();
    const StringRef Name = Next.Name;
    const bool IsBlock =
        is_contained({"function", "macro", "while", "foreach"}, Name);
    const ArrayRef<cmake::Command> Block =
        Commands.take_front(IsBlock ? cmake::lengthOfBlock(Commands) : 1);
    Commands = Commands.drop_front(Block.size());
    const Words Given = evaluate(Next, Path);
    if (Name == "if") {
      Conditions.open(Here.Known.holds(Next.Arguments));
    } else if (Name == "elseif") {
      Conditions.otherwise(Here.Known.holds(Next.Arguments));
    } else if (Name == "else") {
      Conditions.otherwise();
    } else if (Name == "endif") {
      Conditions.close();
    } else if (Given.empty()) {
      continue;
    } else if (Name == "add_subdirectory") {
      // Whoever checks a folder's files means them to be built.
      readFolder(realPath(plain(Given[0]), Here.Dir));
      Here.HasUnnamedFolders |= !isKnown(Given[0]);
    } else if (Conditions.reached() == Truth::No) {
      continue;
    } else if (Name == "foreach") {
      const bool IsList =
          Given.size() > 1 && !is_contained({"IN", "RANGE"}, plain(Given[1]));
      for (const std::string &Item :
           IsList ? Words(Given.begin() + 1, Given.end()) : Words{Unknown}) {
        Here.Known.set(plain(Given[0]), Item);
        runAll(Block.drop_front(), Path);
      }
    } else if (IsBlock) {
      skip(Block);
    } else {
      command(Name, Given);
    }
  }
}

void CMakeReader::readFile(StringRef Path) {
  const std::string Outer =
      Here.Known.get("CMAKE_CURRENT_LIST_DIR").value_or(Unknown);
  Here.Known.set("CMAKE_CURRENT_LIST_DIR", path::parent_path(Path).str());
  runAll(cmake::parseCommands(load(Path)), Path);
  Here.Known.set("CMAKE_CURRENT_LIST_DIR", Outer);
}

Flags CMakeReader::flagsOfFolder() {
  Flags All = Here.Shared;
  auto Add = [&](StringRef Variable, StringRef Prefix, FileKind For) {
    const std::string Value = Here.Known.get(Variable).value_or("");
    append_range(All,
                 flagsIn(shellWords(prefixed(Prefix, Value)), Here.Dir, For));
  };
  Add("CMAKE_C_FLAGS", "", FileKind::C);
  Add("CMAKE_CXX_FLAGS", "", FileKind::Cxx);
  Add("CMAKE_CXX_STANDARD", "-std=c++", FileKind::Other);
  Add("CMAKE_CUDA_FLAGS", "", FileKind::Cuda);
  Add("CUDA_NVCC_FLAGS", "", FileKind::Cuda);
  Add("CMAKE_CUDA_STANDARD", "-std=c++", FileKind::Cuda);
  return All;
}

void CMakeReader::readFolder(StringRef Dir) {
  const std::string Path = joinPath(Dir, "CMakeLists.txt");
  if (!isUnder(Dir, Root) || !sys::fs::exists(Path) ||
      !FolderFlags.try_emplace(Dir.str()).second)
    return;
  const SaveAndRestore Outer(Here);
  const SaveAndRestore OuterConditions(Conditions, Branches());
  Here.Dir = Dir;
  Here.Known.set("CMAKE_CURRENT_SOURCE_DIR", Here.Dir);
  Here.HasUnnamedFolders = false;
  readFile(Path);
  FolderFlags[Here.Dir] = flagsOfFolder();
  if (Here.HasUnnamedFolders)
    for (const std::string &Below : entriesOf(Dir))
      readFolder(Below);
}

void CMakeReader::addPublicFlags(const Target &Of, Flags &To,
                                 StringSet<> &Seen) {
  for (const std::string &Name : Of.Linked)
    if (const auto Found = Targets.find(Name);
        Found != Targets.end() && Seen.insert(Name).second) {
      append_range(To, Found->second.Public);
      addPublicFlags(Found->second, To, Seen);
    }
}

Recipe CMakeReader::run(StringRef Path, unsigned CudaVersion) {
  const std::string Dir = path::parent_path(Path).str();
  const std::string Major = utostr(CudaVersion / 1000),
                    Minor = utostr(CudaVersion % 1000 / 10);
  for (const std::string Prefix :
       {"CUDA_VERSION", "CUDAToolkit_VERSION", "CMAKE_CUDA_COMPILER_VERSION"}) {
    Here.Known.set(Prefix, Major + "." + Minor);
    Here.Known.set(Prefix + "_MAJOR", Major);
    Here.Known.set(Prefix + "_MINOR", Minor);
  }
  for (const char *Name :
       {"UNIX", "LINUX", "CUDAToolkit_FOUND", "CMAKE_CUDA_COMPILER"})
    Here.Known.set(Name, "1");
  for (const char *Name : {"CMAKE_BINARY_DIR", "CMAKE_CURRENT_BINARY_DIR"})
    Here.Known.set(Name, BuildDir.str());
  Here.Known.set("CMAKE_SYSTEM_NAME", "Linux");
  Here.Known.set("CMAKE_SOURCE_DIR", Dir);
  readFolder(Dir);

  std::map<std::string, std::vector<Flags>> OfTargetsIn;
  for (const Target &Next : make_second_range(Targets)) {
    BuildTarget Whole{Next.Own.Sources, "", FolderFlags[Next.Dir]};
    append_range(Whole.Flags, Next.Own.Flags);
    StringSet<> Seen;
    addPublicFlags(Next, Whole.Flags, Seen);
    OfTargetsIn[Next.Dir].push_back(Whole.Flags);
    Result.Targets.push_back(std::move(Whole));
  }
  // A file that no target names plainly is of its folder's only one.
  for (const auto &[Folder, Shared] : FolderFlags) {
    const std::vector<Flags> &Choices = OfTargetsIn[Folder];
    Result.Targets.push_back(
        {{}, Folder, Choices.size() == 1 ? Choices.front() : Shared});
  }
  return std::move(Result);
}

Recipe readCMake(StringRef Path, StringRef Root, unsigned CudaVersion) {
  return CMakeReader(Root).run(Path, CudaVersion);
}

} // namespace cuptr::scan
