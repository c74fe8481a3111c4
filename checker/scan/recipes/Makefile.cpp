// Follows a Makefile's variables to the commands that compile.
#include "checker/scan/recipes/RecipeReader.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cuptr::scan {
namespace {

class MakefileReader : RecipeReader {
public:
  MakefileReader(StringRef Path, StringRef Root)
      : Dir(path::parent_path(Path)), Root(Root) {}
  Recipe run(StringRef Path);

private:
  struct Rule {
    std::string Files; ///< Its targets and prerequisites.
    std::vector<std::string> Commands;
  };

  void read(StringRef Path);
  bool conditional(StringRef Line);
  Truth holds(StringRef Test, StringRef Operands);
  void statement(StringRef Line, const std::string &Origin);
  void assign(const std::string &Name, StringRef Operator, std::string Text);
  void include(StringRef Names);

  std::string expand(StringRef Text);
  std::string reference(StringRef Inside);
  std::string call(StringRef Function, StringRef Operands);
  /// What make itself would see, with nothing set in the environment.
  std::string value(StringRef Text);

  void addCommand(const Rule &Of, StringRef Command, BuildTarget &General);

  std::string Dir;
  StringRef Root;
  StringMap<std::string> Variables;
  std::vector<Rule> Rules;
  Branches Conditions;
  bool InRule = false;
  /// While set, a variable that nothing sets is empty rather than unknown.
  bool UnsetIsEmpty = false;
  unsigned Depth = 0;
};

constexpr unsigned MaxDepth = 32;

} // namespace

/// The first of Marks that stands outside brackets, or `npos`.
static size_t findOutside(StringRef Text, StringRef Marks) {
  int Open = 0;
  for (auto [Index, C] : enumerate(Text)) {
    if (Open == 0 && Marks.contains(C))
      return Index;
    Open += (C == '(' || C == '{') - (C == ')' || C == '}');
  }
  return StringRef::npos;
}

static std::pair<StringRef, StringRef> splitAtComma(StringRef Text) {
  const size_t Comma = findOutside(Text, ",");
  return {Text.take_front(Comma),
          Comma == StringRef::npos ? "" : Text.substr(Comma + 1)};
}

std::string MakefileReader::value(StringRef Text) {
  const SaveAndRestore Lenient(UnsetIsEmpty, true);
  return StringRef(plain(expand(Text))).trim().str();
}

std::string MakefileReader::call(StringRef Function, StringRef Operands) {
  const auto [First, Rest] = splitAtComma(Operands);
  if (Function == "strip")
    return expand(Operands);
  if (Function == "shell" && Operands.trim() == "pwd")
    return Dir;
  if (Function == "shell" &&
      is_contained({"uname", "uname -s"}, Operands.trim()))
    return "Linux";
  if (Function == "abspath" || Function == "realpath")
    return isKnown(expand(Operands)) ? realPath(value(Operands), Dir) : Unknown;
  if (Function == "findstring") {
    const std::string Part = value(First), Whole = value(Rest);
    if (StringRef(Whole).contains(Part))
      return Part;
    return isKnown(Whole) && isKnown(Part) ? "" : Unknown;
  }
  std::string Joined;
  if (Function == "addprefix") {
    for (const std::string &Word : shellWords(expand(Rest)))
      Joined += " " + prefixed(value(First), Word);
    return Joined;
  }
  if (Function != "foreach")
    return Unknown;
  const auto [List, Body] = splitAtComma(Rest);
  for (const std::string &Word : shellWords(expand(List))) {
    Variables[First.trim()] = plain(Word);
    Joined += " " + expand(Body);
  }
  return Joined;
}

std::string MakefileReader::reference(StringRef Inside) {
  if (const size_t Space = findOutside(Inside, " \t"); Space != StringRef::npos)
    return call(Inside.take_front(Space), Inside.substr(Space + 1));
  const std::string Name = value(Inside);
  const auto Found = Variables.find(Name);
  const bool IsSet = Found != Variables.end();
  std::string Text = IsSet ? expand(std::string(Found->second)) : "";
  if (isCudaSwitch(Name) && UnsetIsEmpty) {
    const std::string Now = StringRef(plain(Text)).trim().str();
    for (const auto &[Off, On] : {std::pair("", "1"),
                                  {"0", "1"},
                                  {"no", "yes"},
                                  {"false", "true"},
                                  {"off", "on"},
                                  {"OFF", "ON"},
                                  {"NO", "YES"}})
      if (Now == Off)
        return On;
  }
  return IsSet || (UnsetIsEmpty && isKnown(Name) &&
                   !StringRef(Name).contains(':'))
             ? Text
             : Unknown;
}

std::string MakefileReader::expand(StringRef Text) {
  const SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxDepth || !spend(Text.size() + MaxDepth))
    return Unknown;
  std::string Expanded;
  StringRef Origin;
  while (true) {
    const StringRef Literal = Text.take_front(Text.find('$'));
    Expanded += Literal;
    if (const StringRef Last = lastOrigin(Literal); !Last.empty())
      Origin = Last;
    Text = Text.substr(Literal.size() + 1);
    if (Text.empty())
      return Expanded;
    if (Text.consume_front("(") || Text.consume_front("{")) {
      const StringRef Inside = Text.take_front(findOutside(Text, ")}"));
      Expanded += reference(Inside);
      Text = Text.substr(Inside.size() + 1);
    } else {
      Expanded +=
          isAlnum(Text.front()) ? reference(Text.take_front()) : Unknown;
      Text = Text.drop_front();
    }
    Expanded += Origin;
  }
}

Truth MakefileReader::holds(StringRef Test, StringRef Operands) {
  Truth Outcome = Truth::Maybe;
  if (Test.ends_with("def")) {
    const std::string Text = value(("$(" + Operands + ")").str());
    Outcome = Text == Unknown ? Truth::Maybe : truthOf(!Text.empty());
  } else {
    auto [Left, Right] = Operands.consume_front("(")
                             ? splitAtComma(Operands.rsplit(')').first)
                             : getToken(Operands);
    const std::string A = value(Left.trim().trim("\"'")),
                      B = value(Right.trim().trim("\"'"));
    if (isKnown(A) && isKnown(B))
      Outcome = truthOf(A == B);
  }
  return Test.starts_with("ifn") ? !Outcome : Outcome;
}

bool MakefileReader::conditional(StringRef Line) {
  auto TakeWord = [&] {
    const StringRef Word = Line.take_while(isAlpha);
    Line = Line.drop_front(Word.size());
    const bool IsWhole = Line.empty() || isSpace(Line[0]) || Line[0] == '(';
    Line = Line.ltrim();
    return IsWhole ? Word : "";
  };
  const StringRef Word = TakeWord();
  if (is_contained({"ifeq", "ifneq", "ifdef", "ifndef"}, Word)) {
    Conditions.open(holds(Word, Line));
  } else if (Word == "if" || Word == "define") {
    // Automake's conditions come from `configure`.
    Conditions.open(Word == "if" ? Truth::Maybe : Truth::No);
  } else if (Word == "else") {
    const StringRef Test = TakeWord();
    Conditions.otherwise(Test.empty() ? Truth::Yes : holds(Test, Line));
  } else if (Word == "endif" || Word == "endef") {
    Conditions.close();
  } else {
    return false;
  }
  return true;
}

void MakefileReader::assign(const std::string &Name, StringRef Operator,
                            std::string Text) {
  const bool IsSet = Variables.contains(Name);
  if (Operator == "?" && IsSet)
    return;
  const bool IsSimple = Operator.starts_with(":");
  const bool Appends =
      Operator == "+" || StringRef(Text).contains("$(" + Name + ")");
  if (Operator == "!" || Conditions.reached() == Truth::Maybe) {
    doubt(Text);
    // Whichever program is chosen, the command stays one that compiles.
    if (IsSet && StringRef(Variables[Name]).contains("nvcc"))
      return;
    Text = StringRef(Text).contains("nvcc") ? "nvcc" : Unknown;
    Variables[Name] = Appends ? Variables[Name] + " " + Text : Text;
  } else if (Operator == "+") {
    Variables[Name] += " " + Text;
  } else {
    Text = IsSimple ? expand(Text) : Text;
    Variables[Name] = std::move(Text);
  }
}

void MakefileReader::include(StringRef Names) {
  for (const std::string &Name : shellWords(value(Names))) {
    const std::string Path = realPath(Name, Dir);
    if (!isKnown(Name) || !isUnder(Path, Root) || !sys::fs::exists(Path))
      continue;
    read(Path);
    // With another `TYPE`, `include make.type.$(TYPE)` reads another of these.
    const StringRef Stem = Names.split('$').first;
    if (Stem != Names && !Stem.empty() && !Stem.ends_with("/"))
      for (const std::string &Other : entriesOf(path::parent_path(Path)))
        if (path::filename(Other).starts_with(path::filename(Stem)))
          Result.Files.push_back(Other);
  }
}

void MakefileReader::statement(StringRef Line, const std::string &Origin) {
  InRule = false;
  while (Line.consume_front("export ") || Line.consume_front("override "))
    Line = Line.ltrim();
  if (const auto [Word, Rest] = getToken(Line);
      is_contained({"include", "-include", "sinclude"}, Word))
    return include(Rest.trim());

  const size_t Mark = findOutside(Line, ":=");
  if (Mark == StringRef::npos)
    return;
  StringRef Left = Line.take_front(Mark), Right = Line.substr(Mark);
  if (Right.ltrim(':').starts_with("=")) {
    const StringRef Name = Left.rtrim("+?!");
    return assign(value(Name),
                  Right.starts_with(":") ? ":" : Left.substr(Name.size()),
                  Origin + Right.ltrim(':').drop_front().trim().str());
  }
  // A variable for one target alone is no rule.
  InRule = findOutside(Right, "=") == StringRef::npos;
  if (InRule)
    Rules.push_back({value(Left) + " " + value(Right.ltrim(':'))});
}

void MakefileReader::read(StringRef Path) {
  const SaveAndRestore Deeper(Depth, Depth + 4);
  if (Depth > MaxDepth / 2)
    return;
  const std::string Text = load(Path);
  std::string Joined;
  unsigned Number = 0, First = 0;
  for (StringRef Physical : split(Text, '\n')) {
    ++Number;
    First = Joined.empty() ? Number : First;
    const bool Continues = Physical.consume_back("\\");
    Joined += Physical;
    if (Continues) {
      Joined += " " + origin(Path, Number + 1);
      continue;
    }
    const std::string Whole = std::exchange(Joined, "");
    const StringRef Line = StringRef(Whole).split('#').first.trim();
    const bool IsCommand = InRule && Whole.starts_with('\t');
    if (Line.empty() || (!IsCommand && conditional(Line)) ||
        Conditions.reached() == Truth::No)
      continue;
    if (IsCommand)
      Rules.back().Commands.push_back(origin(Path, First) +
                                      Line.ltrim("@-+").str());
    else
      statement(Line, origin(Path, First));
  }
}

/// The first command for a kind of file also serves those that no rule names.
void MakefileReader::addCommand(const Rule &Of, StringRef Command,
                                BuildTarget &General) {
  static const Regex HostCompiler("^(cc|c\\+\\+|CC|gcc|g\\+\\+|clang(\\+\\+)?|"
                                  "mpi(cc|cxx|c\\+\\+))(-[0-9.]+)?$");
  const std::vector<std::string> Words = shellWords(expand(Command));
  bool IsNvcc = false, IsHost = false, IsOtherTool = false;
  BuildTarget Named;
  SmallVector<FileKind, 2> Kinds;
  const std::vector<std::string> Files = shellWords(Of.Files);
  for (const std::string &Marked : concat<const std::string>(Words, Files)) {
    const std::string Word = plain(Marked);
    IsNvcc |= StringRef(Word).ends_with("nvcc");
    IsHost |= HostCompiler.match(path::filename(Word));
    IsOtherTool |= StringRef(Word).contains("tidy") || Word == "echo";
    // `.cu.o:` is the old way to write `%.o: %.cu`.
    StringRef Source = Word;
    const bool IsSuffixRule =
        Source.starts_with(".c") && Source.consume_back(".o");
    const FileKind Kind = fileKind(("_" + Source).str());
    if (!isSource(Kind) || Source.starts_with("-"))
      continue;
    Kinds.push_back(Kind);
    if (isKnown(Word) && !IsSuffixRule && !Source.contains('%'))
      Named.Sources.push_back(realPath(Word, Dir));
  }
  if (IsOtherTool || (!IsNvcc && !IsHost))
    return;
  Result.BuildsCuda |= IsNvcc;
  const bool OnlyLinks = Kinds.empty() && none_of(Words, [](StringRef Word) {
                           return plain(Word) == "-c";
                         });
  if (Kinds.empty())
    Kinds.push_back(IsNvcc ? FileKind::Cuda : FileKind::Cxx);

  Named.Flags = flagsIn(Words, Dir);
  for (const FileKind Kind : Kinds)
    if (!OnlyLinks && none_of(General.Flags, [&](const StatedFlag &Flag) {
          return Flag.For == Kind;
        }))
      append_range(General.Flags, flagsIn(Words, Dir, Kind));
  if (!Named.Sources.empty())
    Result.Targets.push_back(std::move(Named));
}

Recipe MakefileReader::run(StringRef Path) {
  Variables = {{"CC", "cc"}, {"CXX", "g++"}, {"CURDIR", Dir}, {"PWD", Dir}};
  if (Path.ends_with(".am")) {
    Variables["srcdir"] = Dir;
    Variables["top_srcdir"] = Root;
  }
  read(Path);
  for (const char *Compiler : {"NVCC", "CUDACC"})
    if (!isKnown(Variables.try_emplace(Compiler, "nvcc").first->second))
      Variables[Compiler] = "nvcc";

  // Rules for patterns say best what an unnamed file gets.
  std::ranges::stable_partition(Rules, [](const Rule &Next) {
    return StringRef(Next.Files).contains('%');
  });
  Rules.push_back({"%.cpp", {"$(CXX) $(CPPFLAGS) $(CXXFLAGS)"}});
  Rules.push_back({"%.c", {"$(CC) $(CPPFLAGS) $(CFLAGS)"}});
  BuildTarget General{.Folder = Dir};
  for (const Rule &Next : Rules)
    for (const std::string &Command : Next.Commands)
      addCommand(Next, Command, General);
  // The rules may lie in a file outside the tree.
  if (!Result.BuildsCuda)
    for (const char *Name : {"NVCCFLAGS", "NVCC_FLAGS", "CUDAFLAGS", "CUFLAGS"})
      if (Variables.contains(Name))
        addCommand({"%.cu"}, "nvcc " + Variables[Name], General);
  Result.Targets.push_back(std::move(General));
  return std::move(Result);
}

Recipe readMakefile(StringRef Path, StringRef Root) {
  return MakefileReader(Path, Root).run(Path);
}

} // namespace cuptr::scan
