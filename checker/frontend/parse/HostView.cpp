// Declarations are told apart by their tokens alone. Whatever is not plainly
// device code stays in the view, which at worst costs a second parse.
#include "checker/frontend/parse/HostView.h"

#include "checker/support/Paths.h"

#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

class HostView {
public:
  void add(const Token &Tok, StringRef Spelling);
  bool isInDeviceBody() const { return OpenDeviceBraces != 0; }
  uint64_t digest() const { return llvm::xxh3_64bits(Text); }

private:
  /// The tokens since the last `;`, `{` or `}`.
  struct Head {
    size_t Start = 0; ///< In Text.
    int Parentheses = 0;
    bool InAttribute = false;
    bool ForDevice = false, ForHost = false;
    /// A lambda's head is part of an expression of the code around it.
    bool MayBeLambda = false;
    bool HasTrailingResult = false;
  };

  void readHead(const Token &Tok, StringRef Spelling);
  bool opensDeviceBody() const {
    return Current.ForDevice && !Current.ForHost &&
           (Current.HasTrailingResult ||
            llvm::is_contained({tok::r_paren, tok::kw_const, tok::kw_volatile,
                                tok::kw_noexcept, tok::amp, tok::ampamp},
                               Previous));
  }

  std::string Text;
  Head Current;
  tok::TokenKind Previous = tok::semi;
  unsigned OpenDeviceBraces = 0;
};

class HeaderEnds : public PPCallbacks {
public:
  explicit HeaderEnds(std::function<void(FileID)> Tell)
      : Tell(std::move(Tell)) {}

  void LexedFileChanged(FileID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Left,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::ExitFile)
      Tell(Left);
  }

private:
  std::function<void(FileID)> Tell;
};

} // namespace

void HostView::readHead(const Token &Tok, StringRef Spelling) {
  const bool Outermost = Current.Parentheses == 0;
  if (Tok.is(tok::l_paren)) {
    ++Current.Parentheses;
  } else if (Tok.is(tok::r_paren)) {
    --Current.Parentheses;
    Current.InAttribute = false;
  } else if (Tok.is(tok::kw___attribute)) {
    Current.InAttribute = true;
  } else if (Current.InAttribute) {
    Current.ForDevice |= Spelling == "device" || Spelling == "global";
    Current.ForHost |= Spelling == "host";
  } else if (Tok.isOneOf(tok::kw_constexpr, tok::kw_consteval)) {
    // The host's constants may come from it.
    Current.ForHost = true;
  } else if (Tok.is(tok::l_square)) {
    Current.MayBeLambda |= Outermost && Previous != tok::kw_operator;
  } else if (Tok.is(tok::arrow)) {
    Current.HasTrailingResult |= Outermost && Previous == tok::r_paren;
  }
}

void HostView::add(const Token &Tok, StringRef Spelling) {
  if (OpenDeviceBraces) {
    OpenDeviceBraces += Tok.is(tok::l_brace);
    OpenDeviceBraces -= Tok.is(tok::r_brace);
    return;
  }
  if (Tok.is(tok::l_brace) && opensDeviceBody()) {
    OpenDeviceBraces = 1;
    if (!Current.MayBeLambda && Current.Parentheses == 0)
      Text.resize(Current.Start);
  } else {
    Text += Spelling;
    Text += '\0';
    readHead(Tok, Spelling);
  }
  // A label such as `public:` belongs to no declaration that follows it.
  if (Tok.isOneOf(tok::semi, tok::l_brace, tok::r_brace) ||
      (Tok.is(tok::colon) && !Current.ForDevice && !Current.ForHost &&
       Current.Parentheses == 0))
    Current = {.Start = Text.size()};
  Previous = Tok.getKind();
}

/// Asks GoOn after each token is read, and before it is added. False if that
/// says no.
static bool readInto(HostView &View, Preprocessor &PP,
                     llvm::function_ref<bool()> GoOn) {
  const SourceManager &SM = PP.getSourceManager();
  SmallString<64> Buffer;
  Token Tok;
  PP.EnterMainSourceFile();
  for (PP.Lex(Tok); GoOn(); PP.Lex(Tok)) {
    if (Tok.is(tok::eof))
      return true;
    if (!Tok.isAnnotation() && !SM.isInSystemHeader(Tok.getLocation()))
      View.add(Tok, PP.getSpelling(Tok, Buffer));
  }
  return false;
}

ViewDigests digestHostView(Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  HostView View;
  ViewDigests Digests;
  PP.addPPCallbacks(std::make_unique<HeaderEnds>([&](FileID Left) {
    if (const OptionalFileEntryRef Header = SM.getFileEntryRefForID(Left);
        Header && !SM.isInSystemHeader(SM.getLocForStartOfFile(Left)))
      Digests.UpToEndOf.try_emplace(sourcePath(Header->getName()),
                                    View.digest());
  }));
  readInto(View, PP, [] { return true; });
  Digests.Whole = View.digest();
  return Digests;
}

bool differsOnlyInDeviceCode(Preprocessor &PP, const ParseFacts &Facts) {
  HostView View;
  size_t Seen = 0;
  return readInto(View, PP, [&] {
    const size_t Places =
        Facts.ArchDependent.size() + Facts.ArchBranches.size();
    return std::exchange(Seen, Places) == Places || View.isInDeviceBody();
  });
}

} // namespace cuptr::frontend
