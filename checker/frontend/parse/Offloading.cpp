#include "checker/frontend/parse/Offloading.h"

#include "checker/frontend/headers/RawTokens.h"
#include "checker/frontend/lower/Lower.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuptr::frontend {

/// The words of the `#pragma` or `_Pragma` at Offset, from that name on.
static SmallVector<StringRef> pragmaWords(StringRef Text, size_t Offset) {
  SmallVector<StringRef> Words;
  RawTokens Tokens(Text, Offset);
  for (bool More = Tokens.next(); More; More = Tokens.nextInLine()) {
    if (!Tokens.word().empty())
      Words.push_back(Tokens.word());
    if (Words.size() == 1 && Tokens.token().is(tok::string_literal)) {
      llvm::SplitString(Tokens.spelling(), Words, "\"(), \t");
      break;
    }
  }
  return Words;
}

static bool offloads(ArrayRef<StringRef> Words) {
  if (Words.size() < 3)
    return false;
  if (Words[1] == "acc")
    return llvm::is_contained({"parallel", "kernels", "serial", "host_data"},
                              Words[2]);
  if (Words[1] != "omp" || Words[2] != "target")
    return false;
  const StringRef Kind = Words.size() > 3 ? Words[3] : "";
  if (Kind == "data")
    return llvm::any_of(
        Words, [](StringRef Word) { return Word.starts_with("use_device_"); });
  return !llvm::is_contained({"enter", "exit", "update"}, Kind);
}

namespace {

class OffloadWatcher : public PPCallbacks {
public:
  OffloadWatcher(const SourceManager &SM, std::shared_ptr<ParseFacts> Facts)
      : SM(SM), Facts(std::move(Facts)) {}

  void PragmaDirective(SourceLocation Loc, PragmaIntroducerKind) override {
    if (SM.isInSystemHeader(Loc))
      return;
    auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
    if (offloads(pragmaWords(SM.getBufferData(File), Offset)))
      Facts->Offloads.push_back(Loc);
  }

private:
  const SourceManager &SM;
  std::shared_ptr<ParseFacts> Facts;
};

} // namespace

std::unique_ptr<PPCallbacks>
watchOffloading(const SourceManager &SM, std::shared_ptr<ParseFacts> Facts) {
  return std::make_unique<OffloadWatcher>(SM, std::move(Facts));
}

} // namespace cuptr::frontend
