#include "checker/frontend/command/BuildOption.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuptr::frontend {

static StringRef macroOf(StringRef Flag) {
  return Flag.drop_front(2).split('=').first;
}

/// The `-D` flags outside comments.
static std::vector<std::string> definitionsIn(StringRef Text) {
  static const Regex Plain("^-D[A-Za-z_][A-Za-z0-9_]*(=[A-Za-z0-9_.]+)?$");
  std::vector<std::string> Flags;
  for (const StringRef Line : split(Text, '\n')) {
    SmallVector<StringRef> Words;
    SplitString(Line.split('#').first, Words, " \t\r\"'(),;[]");
    for (const StringRef Word : Words)
      if (Plain.match(Word))
        Flags.push_back(Word.str());
  }
  return Flags;
}

BuildOption findBuildOption(StringRef Macro, const CompileJob &Job) {
  constexpr size_t MostWays = 2;
  const Regex Mention(
      ("(^|[^A-Za-z0-9_]|[-/]D)" + Macro + "([^A-Za-z0-9_]|$)").str());
  auto IsSettled = [&](StringRef Flag) {
    return Job.withheld(macroOf(Flag)) ||
           any_of(concat<const std::string>(Job.Flags, Job.ExtraFlags),
                  [&](StringRef Given) {
                    return Given.size() > 2 && macroOf(Given) == macroOf(Flag);
                  });
  };

  BuildOption Option{.Ways = {{"-D" + Macro.str()}}};
  for (const std::string &Path : Job.BuildFiles) {
    const std::string Text = textOrEmpty(Path);
    Option.IsMentioned |= Mention.match(Text);
    // A file of settings, such as `make.type.gravity`, has those that the macro
    // needs beside it.
    std::vector<std::string> Flags = definitionsIn(Text);
    llvm::erase_if(Flags, IsSettled);
    if (any_of(Flags, [&](StringRef Flag) { return macroOf(Flag) == Macro; }) &&
        !is_contained(Option.Ways, Flags))
      Option.Ways.push_back(std::move(Flags));
  }
  stable_sort(Option.Ways,
              [](const auto &A, const auto &B) { return A.size() < B.size(); });
  Option.Ways.resize(std::min(Option.Ways.size(), MostWays));
  return Option;
}

} // namespace cuptr::frontend
