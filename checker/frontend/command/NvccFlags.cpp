// nvcc's own options.
#include "checker/frontend/command/FlagReader.h"
#include "checker/frontend/command/ShellWords.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuptr::frontend {
namespace {

enum class Effect : unsigned char {
  None,
  Macro,
  NoExceptions,
  HostOnly,
  // The rest take a value.
  UnusedValue,
  Optimize,
  ToolOptions,
  Include,
  Define,
  Undefine,
  IncludeDir,
  SystemDir,
  Language,
  Standard,
  TemplateDepth,
  HostCompiler,
  HostOptions,
  OptionsFile,
  Architecture,
  GenerateCode,
  Relocatable,
  DefaultStream,
};

} // namespace

struct NvccOption {
  StringLiteral Long;
  StringLiteral Short;
  Effect Does = Effect::None;
  StringLiteral Macro = "";
};

static constexpr NvccOption NvccOptions[] = {
#include "checker/frontend/command/NvccOptions.def"
};

static const NvccOption *findNvccOption(StringRef Name) {
  bool IsLong = Name.consume_front("--");
  if (!IsLong && !Name.consume_front("-"))
    return nullptr;
  const NvccOption *Found = find_if(NvccOptions, [&](const NvccOption &Option) {
    return Name == (IsLong ? Option.Long : Option.Short);
  });
  return Found == std::end(NvccOptions) ? nullptr : Found;
}

/// Splits at the commas that are neither escaped nor in quotes or parentheses.
/// The items keep their quotes and backslashes.
static SmallVector<StringRef> splitList(StringRef List) {
  SmallVector<StringRef> Items;
  bool Quoted = false;
  int Depth = 0;
  size_t Start = 0;
  for (size_t At = 0; At < List.size(); ++At) {
    const char C = List[At];
    if (C == '\\') {
      ++At;
    } else if (C == ',' && !Quoted && Depth <= 0) {
      Items.push_back(List.slice(std::exchange(Start, At + 1), At));
    } else {
      Quoted ^= C == '"';
      Depth += Quoted ? 0 : (C == '(') - (C == ')');
    }
  }
  Items.push_back(List.substr(Start));
  erase(Items, "");
  return Items;
}

/// Drops the backslash before each character that Escapes accepts, and any of
/// Dropped that has none.
static std::string unescape(StringRef Text, function_ref<bool(char)> Escapes,
                            StringRef Dropped = "") {
  std::string Result;
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\\' && At + 1 < Text.size() && Escapes(Text[At + 1]))
      Result += Text[++At];
    else if (!Dropped.contains(Text[At]))
      Result += Text[At];
  return Result;
}

static bool isAny(char) { return true; }

static StringRef unquote(StringRef Text) {
  bool Quoted = Text.size() > 1 && Text.front() == '"' && Text.back() == '"';
  return Quoted ? Text.drop_front().drop_back() : Text;
}

/// nvcc removes one level of backslashes, and then puts the definition between
/// double quotes for a shell.
static std::string macroOf(StringRef Item, bool DropsQuotes) {
  return unescape(unescape(unquote(Item), isAny, DropsQuotes ? "\"" : ""),
                  [](char C) { return StringRef("\\$`").contains(C); });
}

FlagReader::Words FlagReader::splitNvccText(StringRef Text, bool KeepsQuotes) {
  Words Result;
  while (!(Text = Text.ltrim()).empty()) {
    size_t End = 0;
    for (bool Quoted = false;
         End < Text.size() && (Quoted || !isSpace(Text[End])); ++End)
      if (Text[End] == '\\')
        ++End;
      else
        Quoted ^= Text[End] == '"';
    StringRef Word = Text.take_front(End);
    Text = Text.substr(End);
    if (Word.rtrim() != "\\")
      Result.push_back(KeepsQuotes ? Word.str() : unescape(Word, isAny, "\""));
  }
  return Result;
}

size_t FlagReader::readNvccOption(Arguments Args, Syntax Style) {
  StringRef Word = Args.front();
  auto [Name, Value] = Word.split('=');
  bool HasValue = Name != Word;
  const NvccOption *Option = findNvccOption(Name);
  if (!Option && Word.size() > 2 && StringRef("DUIOt").contains(Word[1])) {
    Option = findNvccOption(Word.take_front(2));
    Value = Word.drop_front(2);
    HasValue = true;
    // `-t4` is a count of threads, but `-target` is Clang's.
    if (Word[1] == 't' && !all_of(Value, isDigit))
      return 0;
  }
  if (!Option)
    return 0;
  if (HasValue || Option->Does < Effect::UnusedValue) {
    apply(*Option, Value, Style);
    return 1;
  }
  // `-Werror` and `-O` take a value from nvcc's users, and none from Clang's.
  if (Option->Does <= Effect::Optimize &&
      (Args.size() == 1 || Args[1][0] == '-')) {
    apply(*Option, "", Style);
    return 1;
  }
  if (Args.size() == 1) {
    addGap("flag '" + Word + "' has no value");
    return 1;
  }
  apply(*Option, Args[1], Style);
  return 2;
}

/// nvcc pastes these into a shell command, ahead of its own options.
void FlagReader::readCompilerOptions(StringRef List) {
  Words Options;
  for (StringRef Item : splitList(List))
    for (ShellWord &Word : splitShellCommand(unescape(unquote(Item), isAny)))
      Options.push_back(std::move(Word.Text));

  const size_t OldMacros = Flags.Macros.size();
  const size_t OldDirs = Flags.IncludeDirs.size();
  readAll(Options, Syntax::Host);
  auto MoveAhead = [](auto &Items, size_t &Place, size_t Old) {
    std::rotate(Items.begin() + Place, Items.begin() + Old, Items.end());
    Place += Items.size() - Old;
  };
  MoveAhead(Flags.Macros, HostMacrosEnd, OldMacros);
  MoveAhead(Flags.IncludeDirs, HostDirsEnd, OldDirs);
}

void FlagReader::apply(const NvccOption &Option, StringRef Value,
                       Syntax Style) {
  auto ForEach = [&](auto Action) {
    for (StringRef Item : splitList(Value))
      Action(unescape(unquote(Item), [](char C) { return C == ','; }));
  };
  switch (Option.Does) {
  case Effect::None:
  case Effect::UnusedValue:
  case Effect::ToolOptions:
    return;
  case Effect::Macro:
    return announce(Option.Macro);
  case Effect::NoExceptions:
    return readAll({"-fno-exceptions"}, Syntax::Host);
  case Effect::HostOnly:
    HostOnly = true;
    return;
  case Effect::Optimize:
    // nvcc does not pass on its -O0.
    NvccLevel = Value == "0" ? std::nullopt : std::optional(Value.str());
    return;
  case Effect::Include:
    return ForEach([&](StringRef Name) { forceInclude(Name); });
  case Effect::Define:
    // `-DA=1,B=2` is nvcc's list, but `-DA=1,2` can only be Clang's one macro.
    if (Style == Syntax::NvccWrapper ||
        !all_of(splitList(Value), [](StringRef Item) {
          return isAlpha(Item.front()) || Item.front() == '_';
        }))
      return define(Value);
    for (StringRef Item : splitList(Value))
      define(macroOf(Item, /*DropsQuotes=*/Style == Syntax::NvccFile));
    return;
  case Effect::Undefine:
    return ForEach(
        [&](StringRef Name) { Flags.Macros.push_back("-U" + Name.str()); });
  case Effect::IncludeDir:
    return ForEach([&](StringRef Dir) { addDir(IncludeDir::Angled, Dir); });
  case Effect::SystemDir:
    return ForEach([&](StringRef Dir) { addDir(IncludeDir::System, Dir); });
  case Effect::Language:
    return setLanguage(Value);
  case Effect::Standard:
    return Standards.push_back(Value.str());
  case Effect::TemplateDepth:
    return Flags.ClangOptions.push_back("-ftemplate-depth=" + Value.str());
  case Effect::HostCompiler:
    Flags.HostCompiler = Value;
    return;
  case Effect::HostOptions:
    return readCompilerOptions(Value);
  case Effect::OptionsFile:
    return ForEach([&](StringRef Name) { readFile(Name, Syntax::NvccFile); });
  case Effect::Architecture:
    LastArch = Value;
    return;
  case Effect::GenerateCode:
    return Gencodes.push_back(Value.split("arch=").second.str());
  case Effect::Relocatable:
    Relocatable = Value == "true";
    return;
  case Effect::DefaultStream:
    return announce("CUDA_API_PER_THREAD_DEFAULT_STREAM",
                    Value == "per-thread");
  }
}

} // namespace cuptr::frontend
