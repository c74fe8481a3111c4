// The header that `configure` makes, as far as configure.ac states it.
#include "checker/scan/recipes/Recipe.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::scan {

/// The arguments of each use of Macro at the start of a line. Those that are
/// indented mostly depend on a test.
static SmallVector<SmallVector<StringRef>> usesOf(StringRef Macro,
                                                  StringRef Text) {
  SmallVector<SmallVector<StringRef>> Uses;
  for (StringRef Line : split(Text, '\n'))
    if (Line.consume_front(Macro) && Line.consume_front("(")) {
      Uses.emplace_back();
      for (const StringRef Argument : split(Line.rsplit(')').first, ','))
        Uses.back().push_back(Argument.trim(" \t[]"));
    }
  return Uses;
}

Recipe readAutoconf(StringRef Path) {
  const std::string Text = textOrEmpty(Path);
  const StringRef Dir = sys::path::parent_path(Path);
  std::vector<std::string> Settings;
  for (const auto &Given : usesOf("AC_INIT", Text))
    if (Given.size() > 1 && !Given[1].contains_insensitive("m4_")) {
      for (const char *Name : {"PACKAGE", "PACKAGE_NAME"})
        Settings.push_back((Twine(Name) + "=\"" + Given[0] + "\"").str());
      for (const char *Name : {"VERSION", "PACKAGE_VERSION"})
        Settings.push_back((Twine(Name) + "=\"" + Given[1] + "\"").str());
      Settings.push_back(
          ("PACKAGE_STRING=\"" + Given[0] + " " + Given[1] + "\"").str());
    }
  for (const auto &Given : usesOf("AC_DEFINE", Text))
    Settings.push_back(
        (Given[0] + "=" + (Given.size() > 1 ? Given[1] : "1")).str());

  Recipe Result{.Files = {Path.str()}};
  for (const char *Macro :
       {"AC_CONFIG_HEADERS", "AC_CONFIG_HEADER", "AM_CONFIG_HEADER"})
    for (const auto &Given : usesOf(Macro, Text)) {
      const auto [Output, Template] = Given[0].split(':');
      frontend::ConfiguredHeader Header{
          joinPath(Dir, Output),
          joinPath(Dir, Template.empty() ? Output.str() + ".in" : Template),
          Settings};
      // `autoheader` would write the template.
      if (!sys::fs::exists(Header.Template)) {
        Header.Template = Path;
        Header.Text = "\n";
        for (const StringRef Setting : Settings)
          Header.Text += ("#define " + Setting.split('=').first + " " +
                          Setting.split('=').second + "\n")
                             .str();
      }
      Result.Headers.push_back(std::move(Header));
    }
  return Result;
}

} // namespace cuptr::scan
