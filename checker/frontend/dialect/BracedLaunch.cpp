#include "checker/frontend/dialect/BracedLaunch.h"

using namespace clang;

namespace cuptr::frontend {

static constexpr llvm::StringLiteral ArgumentTypes[] = {
    "dim3", "dim3", "size_t", "cudaStream_t"};

std::optional<BracedLaunch::Gap> BracedLaunch::add(const Token &Tok) {
  const Token Before = std::exchange(Previous, Tok);
  if (Tok.is(tok::lesslessless) && Before.isNot(tok::kw_operator))
    Open = Configuration{};
  if (!Open)
    return std::nullopt;

  std::optional<Gap> Found;
  if (Tok.is(tok::l_brace) && Before.isOneOf(tok::lesslessless, tok::comma) &&
      Open->Depth == 0 && Open->Argument < std::size(ArgumentTypes))
    Found = Gap{ArgumentTypes[Open->Argument], Before.getLocation()};
  advance(Tok);
  return Found;
}

void BracedLaunch::advance(const Token &Tok) {
  Open->Depth += Tok.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
  Open->Depth -= Tok.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
  if (Open->Depth > 0)
    return;
  if (Open->Depth < 0 || Tok.isOneOf(tok::greatergreatergreater, tok::semi))
    Open.reset();
  else if (Tok.is(tok::comma))
    ++Open->Argument;
  else if (Tok.is(tok::less))
    Open->Angles.push_back(Open->Argument);
  else if (Tok.is(tok::greater) && !Open->Angles.empty())
    Open->Argument = Open->Angles.pop_back_val();
}

} // namespace cuptr::frontend
