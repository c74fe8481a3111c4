#include "checker/frontend/parse/GuessReview.h"

#include "checker/frontend/headers/RawTokens.h"
#include "checker/frontend/headers/SourceFileSystem.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

/// What a header gives to the files that include it.
struct Offer {
  llvm::StringSet<> Names;
  /// It has nothing but macros, aliases and constants.
  bool IsSettings = true;
};

} // namespace

static Offer offerOf(StringRef Text) {
  Offer Result;
  RawTokens Tokens(Text);
  bool InDirective = false;
  int Depth = 0;
  for (StringRef Before; Tokens.next(); Before = Tokens.word()) {
    const Token &Tok = Tokens.token();
    if (Tok.isAtStartOfLine())
      InDirective = Tokens.startsDirective();
    if (InDirective) {
      if (Before == "define")
        Result.Names.insert(Tokens.word());
      continue;
    }
    if (Depth == 0 &&
        Tok.isOneOf(tok::l_paren, tok::l_brace, tok::l_square, tok::semi,
                    tok::equal, tok::comma, tok::colon))
      Result.Names.insert(Before);
    Result.IsSettings &= !Tok.isOneOf(tok::l_paren, tok::l_brace);
    Depth += Tok.isOneOf(tok::l_paren) - Tok.isOneOf(tok::r_paren);
  }
  Result.Names.erase("");
  return Result;
}

static bool mentionsAny(StringRef Text, const llvm::StringSet<> &Names) {
  for (RawTokens Tokens(Text); Tokens.next();)
    if (Names.contains(Tokens.word()))
      return true;
  return false;
}

/// Whether the texts have the same tokens.
static bool readAlike(StringRef Left, StringRef Right) {
  RawTokens A(Left), B(Right);
  while (A.next())
    if (!B.next() || A.spelling() != B.spelling())
      return false;
  return !B.next();
}

/// Whether the unit's own code speaks against the header being the right one.
static bool seemsUnrelated(FileID Header, const HeaderFinder::Header &Found,
                           const ConditionalLog &Log,
                           const SkippedCuda &Skipped,
                           const SourceManager &SM) {
  const bool IsForeign = Found.IsForeign;
  if (Found.IsStray && Skipped.Deciders.contains(Header))
    return true;
  // One that only gathers other headers is as good as they are.
  const bool Gathers = any_of(make_first_range(Log), [&](FileID File) {
    return SM.getFileID(SM.getIncludeLoc(File)) == Header;
  });
  const Offer Given = offerOf(SM.getBufferData(Header));
  const bool IsSettings = Given.IsSettings && !Gathers;
  if (!IsSettings && !(IsForeign && Skipped.Exists) &&
      !(Found.IsStray && !Gathers && Skipped.HasKernel))
    return false;
  const bool IsUsed = any_of(make_first_range(Log), [&](FileID File) {
    return File != Header && mentionsAny(SM.getBufferData(File), Given.Names);
  });
  if (IsUsed)
    return IsForeign && IsSettings;
  // It gives nothing, so the right one may be there to define an open macro.
  return any_of(Skipped.OpenFiles, [&](FileID File) { return File != Header; });
}

std::vector<Problem> reviewGuesses(const UnresolvedIncludes &Includes,
                                   const ConditionalLog &Log,
                                   const SkippedCuda &Skipped,
                                   const SourceManager &SM,
                                   SourceFileSystem &Files) {
  std::vector<Problem> Problems;
  for (const auto &[File, Guess] : Includes.Guessed) {
    const HeaderFinder::Header &Header = Guess.Header;
    if (!Header.IsFromTree)
      continue;
    auto Report = [&](const Twine &Why, const Twine &Remedy) {
      Problems.push_back(
          {("header '" + Guess.Name + "' not found, and " + Why).str(),
           Remedy.str()});
    };
    auto Rival = llvm::find_if(Header.Rivals, [&](StringRef Path) {
      const std::string *Text = Files.text(Path);
      return Text && !readAlike(*Text, SM.getBufferData(File));
    });
    if (!Header.Template.empty())
      Report("the build generates it",
             "configure the build, and add the header's folder with -I (see " +
                 Header.Template + ")");
    else if (Rival != Header.Rivals.end())
      Report("the tree has several that differ",
             "add the right folder with -I (" + Header.Path + " or " + *Rival +
                 ")");
    else if (!StringRef(Guess.Name).contains('/') &&
             seemsUnrelated(File, Header, Log, Skipped, SM))
      Report("the one in the tree may be unrelated",
             "generate it, or add the right folder with -I (the guess was " +
                 Header.Path + ")");
  }
  return Problems;
}

} // namespace cuptr::frontend
