#include "checker/frontend/headers/Landmarks.h"

#include "checker/frontend/headers/RawTokens.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

class LandmarkFinder {
public:
  explicit LandmarkFinder(StringRef Text) : Text(Text), Tokens(Text) {}
  std::vector<Landmark> run();

private:
  void readDirective(StringRef Name);
  void readCode();
  void add(Landmark::Type Is, StringRef Name = "") {
    if (DisabledDepth == 0)
      Found.push_back({Is, InDirective, Tokens.offset(), Name});
  }

  StringRef Text;
  RawTokens Tokens;
  std::vector<Landmark> Found;
  bool InDirective = false;
  unsigned DisabledDepth = 0; ///< Of conditionals, from an open `#if 0`.
  StringRef PreviousWord;
  /// What the declaration under way will be, if a body follows.
  std::optional<Landmark::Type> Declared;
};

} // namespace

bool isCudaFunction(StringRef Name) {
  StringRef Prefix = Name.take_while(llvm::isLower);
  return Prefix.size() < Name.size() && llvm::isUpper(Name[Prefix.size()]) &&
         llvm::is_contained({"cuda", "cu", "cublas", "cufft", "curand",
                             "cusparse", "cusolver", "cudnn", "nccl", "nvrtc"},
                            Prefix);
}

void LandmarkFinder::readDirective(StringRef Name) {
  RawTokens Operand(Text, Tokens.offset());
  const bool HasOperand = Operand.next() && Operand.nextInLine();
  if (Name.starts_with("if")) {
    if (DisabledDepth > 0 ||
        (HasOperand && Operand.spelling() == "0" && !Operand.nextInLine()))
      ++DisabledDepth;
  } else if (Name == "endif") {
    DisabledDepth -= DisabledDepth > 0;
  } else if (Name.starts_with("el")) {
    DisabledDepth -= DisabledDepth == 1;
  } else if (HasOperand && Name == "include" && Operand.word().empty()) {
    StringRef Header = Text.substr(Operand.offset() + 1);
    add(Landmark::Include, Header.take_front(Header.find_first_of("\">\r\n")));
  } else if (HasOperand && (Name == "define" || Name == "undef")) {
    add(Name == "define" ? Landmark::Define : Landmark::Undefine,
        Operand.word());
  }
}

void LandmarkFinder::readCode() {
  const Token &Tok = Tokens.token();
  const StringRef Word = Tokens.word();
  const StringRef Before = std::exchange(PreviousWord, Word);
  if (Word == "__global__" && !InDirective) {
    Declared = Landmark::Kernel;
  } else if (Word == "__device__" && !InDirective) {
    Declared = Landmark::OtherCuda;
  } else if (Tok.isOneOf(tok::l_brace, tok::semi)) {
    if (auto Is = std::exchange(Declared, std::nullopt);
        Is && Tok.is(tok::l_brace))
      add(*Is);
  } else if (Tok.is(tok::lessless)) {
    if (Before != "operator" && Text.substr(Tokens.offset()).starts_with("<<<"))
      add(Landmark::Kernel);
  } else if ((Tok.is(tok::l_paren) && isCudaFunction(Before)) ||
             (Tok.is(tok::coloncolon) &&
              (Before == "thrust" || Before == "cub"))) {
    add(Landmark::OtherCuda);
  }
}

std::vector<Landmark> LandmarkFinder::run() {
  for (bool AfterHash = false; Tokens.next();
       AfterHash = Tokens.startsDirective())
    if (Tokens.token().isAtStartOfLine()) {
      InDirective = Tokens.startsDirective();
      readCode();
    } else if (AfterHash) {
      readDirective(Tokens.word());
    } else {
      readCode();
    }
  return std::move(Found);
}

std::vector<Landmark> findLandmarks(StringRef Text) {
  return LandmarkFinder(Text).run();
}

} // namespace cuptr::frontend
