#include "checker/frontend/headers/Templates.h"

#include "llvm/ADT/StringExtras.h"
#include <optional>

using namespace llvm;

namespace cuptr::frontend {

bool isTrueInCMake(StringRef Value) {
  return !is_contained({"", "0", "OFF", "NO", "FALSE", "N", "IGNORE"},
                       Value.upper()) &&
         !Value.ends_with("NOTFOUND");
}

static bool isNameCharacter(char C) { return isAlnum(C) || C == '_'; }

static std::optional<StringRef> valueOf(StringRef Name,
                                        ArrayRef<std::string> Settings) {
  for (StringRef Setting : Settings)
    if (Setting.consume_front(Name) && Setting.consume_front("="))
      return Setting;
  return std::nullopt;
}

/// Nothing if code in Line needs a variable that is unknown.
static std::optional<std::string> substitute(StringRef Line,
                                             ArrayRef<std::string> Settings) {
  std::string Result;
  bool InString = false;
  while (!Line.empty()) {
    StringRef Rest = Line;
    const StringRef End = Rest.consume_front("${")  ? "}"
                          : Rest.consume_front("@") ? "@"
                                                    : "";
    const StringRef Name = Rest.take_while(isNameCharacter);
    if (End.empty() || Name.empty() ||
        !Rest.drop_front(Name.size()).starts_with(End)) {
      InString ^= Line.front() == '"';
      Result += Line.front();
      Line = Line.drop_front();
      continue;
    }
    const std::optional<StringRef> Value = valueOf(Name, Settings);
    const bool InComment = StringRef(Result).contains("/*") ||
                           StringRef(Result).contains("//") ||
                           StringRef(Result).ltrim().starts_with("*");
    if (!Value && !InString && !InComment)
      return std::nullopt;
    Result += Value.value_or("");
    Line = Rest.drop_front(Name.size() + 1);
  }
  return Result;
}

static std::string fillLine(StringRef Line, ArrayRef<std::string> Settings,
                            bool IsAutoconf) {
  StringRef Rest = Line.ltrim();
  const bool IsDirective = Rest.consume_front("#");
  const StringRef Directive =
      IsDirective ? Rest.ltrim().take_while(isNameCharacter) : "";
  Rest = Rest.ltrim().substr(Directive.size()).ltrim();
  const std::string Name = Rest.take_while(isNameCharacter).str();
  const std::optional<StringRef> Value = valueOf(Name, Settings);

  if (Directive == "mesondefine" || (Directive == "undef" && IsAutoconf))
    return Value ? "#define " + Name + " " + Value->str() : "";
  if (Directive.starts_with("cmakedefine")) {
    if (!Value)
      return "";
    if (Directive == "cmakedefine01")
      return "#define " + Name + (isTrueInCMake(*Value) ? " 1" : " 0");
    return isTrueInCMake(*Value)
               ? substitute(("#define " + Rest).str(), Settings).value_or("")
               : "#undef " + Name;
  }
  // Other code stays as it is, and its error names the variable.
  return substitute(Line, Settings)
      .value_or(Directive == "define" ? "" : Line.str());
}

std::string fillTemplate(StringRef Text, ArrayRef<std::string> Settings) {
  const bool IsAutoconf = !Text.contains("cmakedefine");
  SmallVector<std::string> Lines;
  for (const StringRef Line : split(Text, '\n'))
    Lines.push_back(fillLine(Line, Settings, IsAutoconf));
  return join(Lines, "\n");
}

} // namespace cuptr::frontend
