#include "checker/report/filters/nolint/RuleNames.h"

#include "clang-tidy/GlobList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuptr::report {

static constexpr StringLiteral Prefix = "cuptr-";
/// Longer text is no attempt at a list of names.
static constexpr size_t MaxListBytes = 4096;

static StringRef nearestRule(StringRef Name, ArrayRef<StringRef> Rules) {
  constexpr unsigned MaxEdits = 3;
  StringRef Nearest;
  unsigned Least = MaxEdits + 1;
  for (StringRef Rule : Rules) {
    const unsigned Edits =
        Rule.substr(Prefix.size()) == Name
            ? 0
            : Name.edit_distance_insensitive(Rule, true, MaxEdits);
    if (Edits < Least)
      std::tie(Nearest, Least) = std::pair(Rule, Edits);
  }
  return Nearest;
}

/// True of `cupt-*` and `cuprt-*`, and of none of clang-tidy's modules.
static bool resemblesPrefix(StringRef Name) {
  constexpr unsigned MaxEdits = 2;
  StringRef Module = Name.split('-').first;
  return Module.starts_with_insensitive("cu") &&
         Module.edit_distance_insensitive("cuptr", true, MaxEdits) <= MaxEdits;
}

std::string complaintAbout(StringRef Glob, ArrayRef<StringRef> Rules) {
  StringRef Name = Glob.trim();
  Name.consume_front("-");
  Name = Name.trim();
  const StringRef Nearest = nearestRule(Name, Rules);
  if (!Name.contains_insensitive("cuptr") && !resemblesPrefix(Name) &&
      Nearest.empty())
    return "";
  const clang::tidy::GlobList List(Name);
  if (any_of(Rules, [&](StringRef Rule) { return List.contains(Rule); }))
    return "";
  return formatv("'{0}' matches no rule; {1}", Glob.trim(),
                 Nearest.empty() ? "'cuptr explain' lists them"
                                 : "did you mean '" + Nearest.str() + "'?");
}

std::vector<std::string> misspeltNoLints(StringRef Text, StringRef Name,
                                         ArrayRef<StringRef> Rules) {
  constexpr StringLiteral Word = "NOLINT";
  std::vector<std::string> Complaints;
  size_t Line = 1;
  for (size_t At; (At = Text.find(Word)) != StringRef::npos;) {
    Line += Text.take_front(At).count('\n');
    Text = Text.drop_front(At + Word.size());
    (void)(Text.consume_front("NEXTLINE") || Text.consume_front("BEGIN") ||
           Text.consume_front("END"));
    if (!Text.consume_front("("))
      continue;
    const StringRef List = Text.take_front(MaxListBytes).take_until([](char C) {
      return C == ')' || C == '\n';
    });
    Text = Text.drop_front(List.size());
    for (StringRef Glob : split(List, ','))
      if (std::string Complaint = complaintAbout(Glob, Rules);
          !Complaint.empty())
        Complaints.push_back(
            formatv("{0}:{1}: NOLINT: {2}", Name, Line, Complaint));
  }
  return Complaints;
}

} // namespace cuptr::report
