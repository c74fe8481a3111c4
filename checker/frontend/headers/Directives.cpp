#include "checker/frontend/headers/Directives.h"

#include "checker/frontend/command/CompilerMacros.h"
#include "checker/frontend/command/Python.h"
#include "checker/frontend/headers/HeaderFinder.h"
#include "checker/frontend/headers/SourceFileSystem.h"

#include "clang/Lex/DependencyDirectivesScanner.h"

using namespace llvm;

namespace cuptr::frontend {

Directives scanDirectives(StringRef File, const CompileFlags &Flags,
                          SourceFileSystem &Files, HeaderFinder &Finder) {
  namespace scan = clang::dependency_directives_scan;
  Directives Result;
  std::vector<std::string> Pending = {File.str()};
  auto Include = [&](StringRef Name, StringRef Includer) {
    std::optional<HeaderFinder::Header> Header = Finder.find(Name, Includer);
    if ((!Header || Header->IsSystem) && pythonLibraryOf(Name))
      Result.UsesPython = true;
    else if (!Header)
      Header = Finder.guess(Name, Includer).Found;
    if (Header && Header->IsSystem)
      Result.LibraryHeaders.insert(Name);
    else if (Header)
      Pending.push_back(Header->Path);
  };
  for (const std::string &Name : Flags.ForcedIncludes)
    Include(Name, File);

  DenseSet<const std::string *> Seen;
  while (!Pending.empty()) {
    std::string Path = std::move(Pending.back());
    Pending.pop_back();
    const std::string *Text = Files.text(Path);
    if (!Text || !Seen.insert(Text).second)
      continue;
    Result.MentionsSide |= mentionsSide(*Text);
    if (StringRef(*Text).contains("__global__"))
      Result.FilesWithKernels.push_back(Path);
    SmallVector<scan::Token> Tokens;
    SmallVector<scan::Directive> Lines;
    if (clang::scanSourceForDependencyDirectives(*Text, Tokens, Lines))
      continue;
    for (const scan::Directive &Line : Lines) {
      if (Line.Tokens.size() < 3)
        continue;
      StringRef Operand =
          StringRef(*Text).substr(Line.Tokens[2].Offset, Line.Tokens[2].Length);
      if (Line.Kind == scan::pp_include &&
          Line.Tokens[2].is(clang::tok::header_name))
        Include(Operand.drop_front().drop_back(), Path);
      else if (Line.Kind == scan::pp_define || Line.Kind == scan::pp_undef)
        Result.Macros.insert(Operand);
    }
  }
  return Result;
}

} // namespace cuptr::frontend
