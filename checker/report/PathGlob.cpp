#include "checker/report/PathGlob.h"

#include "checker/report/Sources.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cuptr::report {

static Expected<GlobPattern> compile(StringRef Pattern) {
  return GlobPattern::create(Pattern, /*MaxSubPatterns=*/256);
}

/// Whether Pattern matches Path or a folder on it; or with ByName, the last
/// part of one of those.
static bool matchesPathOrFolder(StringRef Pattern, StringRef Path,
                                bool ByName) {
  const std::optional<GlobPattern> Glob = expectedToOptional(compile(Pattern));
  for (; !Path.empty() && path::filename(Path) != "..";
       Path = path::parent_path(Path))
    if (Path == Pattern ||
        (Glob &&
         (Glob->match(Path) || (ByName && Glob->match(path::filename(Path))))))
      return true;
  return false;
}

bool PathGlob::matches(StringRef Path) const {
  StringRef Text = StringRef(Pattern).rtrim('/');
  if (Text == ".")
    return isUnder(Path, Base);
  const bool ByName = !Text.contains('/');
  Text.consume_front("./");
  const std::string From =
      path::is_absolute(Text) ? Path.str() : pathFromRoot(Path, Base);
  // `**/` may also stand for no folder at all.
  std::string Shortest = join(split(Text, "/**/"), "/");
  if (Shortest.starts_with("**/"))
    Shortest.erase(0, 3);
  return matchesPathOrFolder(Text, From, ByName) ||
         (Shortest != Text && matchesPathOrFolder(Shortest, From, false));
}

Expected<PathGlobs> makeGlobs(ArrayRef<std::string> Patterns, StringRef Base) {
  PathGlobs Globs;
  for (const std::string &Pattern : Patterns) {
    if (Pattern.empty())
      return createStringError("the glob is empty");
    if (Error E = compile(Pattern).takeError())
      return createStringError("'" + Pattern + "': " + toString(std::move(E)));
    Globs.push_back({Pattern, Base.str()});
  }
  return Globs;
}

bool anyMatches(ArrayRef<PathGlob> Globs, StringRef Path) {
  return any_of(Globs, [&](const PathGlob &G) { return G.matches(Path); });
}

std::string patternFor(StringRef Path, StringRef Base) {
  const std::string From = pathFromRoot(Path, Base);
  const bool IsPrintable = printable(From) == From;
  std::string Pattern =
      StringRef(From).contains('/') && !From.starts_with('-') ? "" : "./";
  for (char C : From)
    if (!IsPrintable && !isPrint(C))
      Pattern += '?';
    else if (StringRef("*?[]{}\\").contains(C))
      Pattern += {'\\', C};
    else
      Pattern += C;
  return Pattern;
}

} // namespace cuptr::report
