// Follows the strings and lists of a setup.py to the extensions that it names.
#include "checker/scan/recipes/RecipeReader.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cuptr::scan {
namespace {

struct Token {
  std::string Text; ///< A string has neither its quotes nor its escapes.
  bool IsString = false, IsFormatted = false;
  unsigned Line = 0;
};

struct Statement {
  size_t Indent = 0;
  std::vector<Token> Tokens;
};

/// A string, or all the strings in a list, a tuple or a dictionary.
struct Object {
  struct Item {
    std::string Text;
    FileKind For = FileKind::Other; ///< By the key that it lies under.
  };
  std::vector<Item> Items = {{Unknown}};
  bool IsList = false;

  static Object text(std::string Text) { return {{{std::move(Text)}}}; }
  std::string text() const { return IsList ? Unknown : Items[0].Text; }
};

struct Arguments {
  std::vector<Object> Positional;
  StringMap<Object> Named;
};

class SetupReader : RecipeReader {
public:
  explicit SetupReader(StringRef Path)
      : Path(Path), Dir(path::parent_path(Path)) {}
  Recipe run();

private:
  void block(ArrayRef<Statement> Lines);
  void statement();

  bool consume(StringRef Text);
  Object expression();
  Object term();
  Object atom();
  Object string(const Token &Literal);
  Arguments arguments(StringRef Closer);
  Object call(StringRef Function, const Object &Self, const Arguments &Given);
  void addExtension(const Token &Function, const Arguments &Given);

  StringRef Path, Dir;
  StringMap<Object> Variables;
  ArrayRef<Token> Rest;
  unsigned Depth = 0;
  bool UsesTorch = false;
  /// Where a file is in several extensions, the one for CUDA counts.
  std::vector<BuildTarget> ForCpu;
  /// The first whose sources are not all known. It gets those that are left.
  std::optional<BuildTarget> Open;
};

constexpr unsigned MaxDepth = 64;

} // namespace

static bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

static Token consumeString(StringRef &Text, StringRef Prefix) {
  const bool IsLong = Text.starts_with("'''") || Text.starts_with("\"\"\"");
  const StringRef Quote = Text.take_front(IsLong ? 3 : 1);
  Token Literal{"", true, Prefix.contains_insensitive('f')};
  for (Text = Text.substr(Quote.size());
       !Text.empty() && !Text.consume_front(Quote); Text = Text.substr(1)) {
    if (Text.size() > 1 && Text.consume_front("\\") &&
        Prefix.contains_insensitive('r'))
      Literal.Text += '\\';
    Literal.Text += Text.front();
  }
  return Literal;
}

static std::vector<Statement> tokenize(StringRef Text) {
  std::vector<Statement> Lines(1);
  unsigned Open = 0, Line = 1;
  while (!Text.empty()) {
    const StringRef Before = Text;
    const StringRef Word = Text.take_while(isWordCharacter);
    const StringRef After = Text.substr(Word.size());
    std::optional<Token> Next;
    if (Text.starts_with("#")) {
      Text = Text.substr(Text.find('\n'));
    } else if (Open == 0 && Text.consume_front("\n")) {
      if (!Lines.back().Tokens.empty())
        Lines.emplace_back();
      Lines.back().Indent = Text.size() - Text.ltrim(" \t").size();
    } else if (isSpace(Text[0]) || Text[0] == '\\') {
      Text = Text.substr(Text[0] == '\\' ? 2 : 1);
    } else if (Word.find_first_not_of("fFrRbu") == StringRef::npos &&
               (After.starts_with("\"") || After.starts_with("'"))) {
      Next = consumeString(Text = After, Word);
    } else {
      const bool IsPair = StringRef("+=!<>").contains(Text[0]) &&
                          Text.substr(1).starts_with("=");
      Next = {Word.empty() ? Text.take_front(1 + IsPair).str() : Word.str()};
      Open += StringRef("([{").contains(Text[0]);
      Open -= Open && StringRef(")]}").contains(Text[0]);
      Text = Text.substr(Next->Text.size());
    }
    if (Next) {
      Next->Line = Line;
      Lines.back().Tokens.push_back(std::move(*Next));
    }
    Line += Before.drop_back(Text.size()).count('\n');
  }
  if (Lines.back().Tokens.empty())
    Lines.pop_back();
  return Lines;
}

/// Decides a test of the platform, or of whether CUDA is there, for a build
/// with CUDA on Linux.
static Truth holds(ArrayRef<Token> Test) {
  for (const StringRef Connective : {"or", "and"})
    if (const ArrayRef<Token> Left = Test.take_until([&](const Token &Word) {
          return !Word.IsString && Word.Text == Connective;
        });
        Left.size() < Test.size()) {
      const Truth A = holds(Left), B = holds(Test.drop_front(Left.size() + 1));
      return Connective == "or" ? std::max(A, B) : std::min(A, B);
    }
  static const Regex Elsewhere(
      "(^|_)(nt|win|win32|windows|darwin|hip|rocm|false)(_|$)");
  Truth Outcome = Truth::Maybe;
  bool IsNegated = false;
  for (const Token &Word : Test) {
    const std::string Text = StringRef(Word.Text).lower();
    if (is_contained({"not", "!=", "none"}, Text))
      IsNegated = !IsNegated;
    else if (Elsewhere.match(Text))
      Outcome = Truth::No;
    else if (is_contained({"posix", "linux", "cuda_home", "true"}, Text) ||
             isCudaSwitch(Text))
      Outcome = Truth::Yes;
    else if (is_contained({"<", ">", "<=", ">=", "version"}, Text) &&
             none_of(Test, [](const Token &T) { return T.Text == "hip"; }))
      return Truth::Maybe;
  }
  return IsNegated ? !Outcome : Outcome;
}

bool SetupReader::consume(StringRef Text) {
  if (Rest.empty() || Rest[0].IsString || Rest[0].Text != Text)
    return false;
  Rest = Rest.drop_front();
  return true;
}

Object SetupReader::string(const Token &Literal) {
  const std::string Origin = origin(Path, Literal.Line);
  std::string Text = Origin;
  StringRef Left = Literal.Text;
  while (Literal.IsFormatted && Left.contains('{')) {
    const auto [Before, Field] = Left.split('{');
    Text += Before;
    Text += plain(Variables.lookup(Field.split('}').first).text());
    Left = Field.split('}').second;
  }
  return Object::text(Text + Left.str());
}

Arguments SetupReader::arguments(StringRef Closer) {
  Arguments Given;
  while (!Rest.empty() && !consume(Closer)) {
    if (consume(",") || consume("*"))
      continue;
    if (Rest.size() > 1 && !Rest[1].IsString &&
        (Rest[1].Text == "=" || Rest[1].Text == ":")) {
      const std::string Name = Rest[0].Text;
      Rest = Rest.drop_front(2);
      Given.Named[Name] = expression();
    } else {
      Given.Positional.push_back(expression());
    }
    // `[join(root, f) for f in files]` is not followed.
    if (consume("for") && !Given.Positional.empty()) {
      while (!Rest.empty() && Rest[0].Text != Closer)
        expression();
      Given.Positional.back() = {};
    }
  }
  return Given;
}

static FileKind kindForKey(StringRef Key) {
  return Key == "nvcc"  ? FileKind::Cuda
         : Key == "cxx" ? FileKind::Cxx
                        : FileKind::Other;
}

static void append(Object &List, const Object &More,
                   FileKind For = FileKind::Other) {
  constexpr size_t Longest = 4096;
  if (!std::exchange(List.IsList, true))
    List.Items.clear();
  for (const Object::Item &Next : More.Items)
    if (List.Items.size() < Longest)
      List.Items.push_back({Next.Text, std::max(For, Next.For)});
}

Object SetupReader::atom() {
  const Token &First = Rest.consume_front();
  if (First.IsString)
    return string(First);
  if (First.Text == "__file__")
    return Object::text(Path.str());
  if (First.Text == "None" || isDigit(First.Text[0]))
    return string(First);
  if (is_contained({"CUDAExtension", "CppExtension", "Extension", "extension",
                    "Pybind11Extension"},
                   First.Text) &&
      consume("(")) {
    addExtension(First, arguments(")"));
    return {};
  }
  const size_t Bracket = StringRef("([{").find(First.Text);
  if (Bracket == StringRef::npos)
    return consume("(") ? call(First.Text, {}, arguments(")"))
                        : Variables.lookup(First.Text);

  const Arguments Inside = arguments(StringRef(")]}").substr(Bracket, 1));
  const std::vector<Object> &Parts = Inside.Positional;
  if (First.Text == "(" && Parts.size() == 1)
    return Parts[0];
  // `("NAME", "value")` is an element of `define_macros`.
  if (First.Text == "(" && Parts.size() == 2 && !Parts[1].IsList &&
      all_of(plain(Parts[0].text()), isWordCharacter)) {
    const std::string Value = plain(Parts[1].text());
    return Object::text(Parts[0].text() + (Value == "None" ? "" : "=" + Value));
  }
  Object List{{}, true};
  for (const Object &Part : Parts)
    append(List, Part);
  for (const StringRef Key : {"cxx", "nvcc"})
    if (Inside.Named.contains(Key))
      append(List, Inside.Named.lookup(Key), kindForKey(Key));
  return List;
}

static Object joined(const Object &Folder, const Object &Name) {
  return Object::text(path::is_absolute(plain(Name.text()))
                          ? Name.text()
                          : Folder.text() + "/" + Name.text());
}

static Object parentOf(const Object &File) {
  const std::string Text = plain(File.text());
  return Object::text(isKnown(Text) ? path::parent_path(Text).str() : Unknown);
}

Object SetupReader::call(StringRef Function, const Object &Self,
                         const Arguments &Given) {
  const Object First = Given.Positional.empty() ? Self : Given.Positional[0];
  if (Function == "join" || Function == "Path") {
    Object Whole = First;
    for (const Object &Part :
         drop_begin(Given.Positional, !Given.Positional.empty()))
      Whole = joined(Whole, Part);
    return First.IsList ? Object() : Whole;
  }
  if (Function == "getcwd")
    return Object::text(Dir.str());
  if (Function == "dirname")
    return parentOf(First);
  if (is_contained({"str", "abspath", "realpath", "resolve", "absolute",
                    "normpath", "as_posix"},
                   Function))
    return First;
  // A helper that is given flags is taken to return them, and more.
  Object List{{}, true};
  if (Function == "glob" || First.IsList)
    append(List, First);
  return List.Items.empty() ? Object() : List;
}

Object SetupReader::term() {
  const SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxDepth || !spend(MaxDepth))
    Rest = {};
  if (Rest.empty())
    return {};
  Object Value = atom();
  while (true) {
    if (consume("[")) {
      arguments("]");
      Value = {};
    } else if (consume(".") && !Rest.empty()) {
      if (Rest[0].Text.ends_with("Extension"))
        return atom();
      const std::string Member = Rest.consume_front().Text;
      Value = consume("(")         ? call(Member, Value, arguments(")"))
              : Member == "parent" ? parentOf(Value)
                                   : Object();
    } else {
      return Value;
    }
  }
}

Object SetupReader::expression() {
  Object Value = term();
  while (!Rest.empty()) {
    if (consume("/")) {
      Value = joined(Value, term());
    } else if (consume("+")) {
      const Object More = term();
      if (Value.IsList || More.IsList)
        append(Value, More);
      else
        Value = Object::text(Value.text() + More.text());
    } else if (consume("if")) {
      const ArrayRef<Token> Test =
          Rest.take_until([](const Token &T) { return T.Text == "else"; });
      Rest = Rest.drop_front(std::min(Test.size() + 1, Rest.size()));
      const Object Other = term();
      const Truth Taken = holds(Test.take_front(MaxDepth));
      Value = Taken == Truth::Yes  ? Value
              : Taken == Truth::No ? Other
                                   : Object();
    } else if (consume("%") || consume("*") || consume("==") || consume("or")) {
      term();
      Value = {};
    } else {
      break;
    }
    if (!spend(Value.text().size()))
      return {};
  }
  return Value;
}

void SetupReader::addExtension(const Token &Function, const Arguments &Given) {
  auto Argument = [&](StringRef Name, size_t Position = ~0U) {
    return Position < Given.Positional.size() ? Given.Positional[Position]
                                              : Given.Named.lookup(Name);
  };
  BuildTarget Extension{.Folder = Dir.str()};
  const Object Sources = Argument("sources", 1);
  // With no sources, it leaves the build to CMake.
  if (Sources.Items.empty())
    return;
  for (const Object::Item &Source : Sources.Items)
    if (isKnown(Source.Text))
      Extension.Sources.push_back(realPath(plain(Source.Text), Dir));

  const std::string Origin = origin(Path, Function.Line);
  auto Add = [&](StringRef Prefix, const Object &List) {
    for (const FileKind For :
         {FileKind::Other, FileKind::Cxx, FileKind::Cuda}) {
      std::vector<std::string> Words;
      for (const Object::Item &Next : List.Items)
        if (Next.For == For)
          Words.push_back(prefixed(
              Prefix, Origin + lastOrigin(Next.Text).str() + Next.Text));
      append_range(Extension.Flags, flagsIn(Words, Dir, For));
    }
  };
  // PyTorch's `BuildExtension` adds these.
  if (UsesTorch) {
    Add("", Object::text("-DTORCH_API_INCLUDE_EXTENSION_H"));
    for (const char *Macro : {"HALF_OPERATORS", "HALF_CONVERSIONS",
                              "BFLOAT16_CONVERSIONS", "HALF2_OPERATORS"})
      Add("", {{{std::string("-D__CUDA_NO_") + Macro + "__", FileKind::Cuda}}});
  }
  Add("-I", Argument("include_dirs"));
  Add("-D", Argument("define_macros"));
  Add("-U", Argument("undef_macros"));
  Add("", Argument("extra_compile_args"));
  Result.BuildsCuda |=
      UsesTorch || any_of(Extension.Sources, [](StringRef File) {
        return fileKind(File) == FileKind::Cuda;
      });
  if (UsesTorch && Extension.Sources.size() < Sources.Items.size() && !Open)
    Open = {{joinPath(Dir, "*")}, "", Extension.Flags};
  (Function.Text == "CppExtension" ? ForCpu : Result.Targets)
      .push_back(std::move(Extension));
}

void SetupReader::statement() {
  const ArrayRef<Token> Whole = Rest;
  const std::string Name = Rest.consume_front().Text;
  if ((Name == "from" || Name == "import") &&
      any_of(Rest, [](const Token &T) { return T.Text == "cpp_extension"; }))
    UsesTorch = true;
  FileKind For = FileKind::Other;
  const bool IsEntry = consume("[") && Rest.size() > 1;
  if (IsEntry) {
    For = kindForKey(Rest[0].Text);
    Rest = Rest.drop_front(2);
  }
  if (consume("=")) {
    const Object Value = expression();
    if (IsEntry)
      append(Variables[Name], Value, For);
    else
      Variables[Name] = Value;
    return;
  }
  if (consume("+=") ||
      (consume(".") && (consume("append") || consume("extend")))) {
    const Object More = expression();
    return append(Variables[Name], More, For);
  }
  // Anything else matters only for the extensions that it names.
  for (Rest = Whole; !Rest.empty();)
    expression();
}

void SetupReader::block(ArrayRef<Statement> Lines) {
  const SaveAndRestore Deeper(Depth, Depth + 1);
  Branches Chain;
  while (!Lines.empty() && Depth < MaxDepth && spend(Variables.size())) {
    const Statement &Head = Lines.consume_front();
    const ArrayRef<Statement> Body = Lines.take_while(
        [&](const Statement &Next) { return Next.Indent > Head.Indent; });
    Lines = Lines.drop_front(Body.size());
    Rest = Head.Tokens;
    const bool IsIf = consume("if"), IsElif = consume("elif");
    if (IsIf) {
      Chain.close();
      Chain.open(holds(Rest.take_front(MaxDepth)));
    } else if (IsElif || consume("else")) {
      Chain.otherwise(IsElif ? holds(Rest.take_front(MaxDepth)) : Truth::Yes);
    } else {
      Chain.close();
      if (consume("for") && !Rest.empty())
        Variables.erase(Rest[0].Text);
      else if (Body.empty())
        statement();
    }
    if (Chain.reached() == Truth::Yes && Head.Tokens[0].Text != "except") {
      block(Body);
    } else if (Chain.reached() == Truth::Maybe) {
      // An extension in it gets its flags, and none after it does.
      const SaveAndRestore Before(Variables);
      for (const Statement &Next : Body)
        for (const Token &Word : Next.Tokens)
          if (Word.IsString)
            doubt(Word.Text);
      block(Body);
    }
  }
}

Recipe SetupReader::run() {
  block(tokenize(load(Path)));
  append_range(Result.Targets, ForCpu);
  if (Open)
    Result.Targets.push_back(*Open);
  return std::move(Result);
}

Recipe readSetupScript(StringRef Path) { return SetupReader(Path).run(); }

} // namespace cuptr::scan
