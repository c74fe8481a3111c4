#include "checker/frontend/headers/AmbiguousComment.h"

#include "checker/frontend/headers/RawTokens.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuptr::frontend {

/// A backslash that follows a non-ASCII byte and ends its line.
static std::optional<size_t> findSuspect(StringRef Text) {
  for (size_t At = Text.find('\\', 1); At != StringRef::npos;
       At = Text.find('\\', At + 1))
    if (StringRef Rest = Text.substr(At + 1).ltrim(" \t");
        !isASCII(Text[At - 1]) &&
        (Rest.starts_with("\n") || Rest.starts_with("\r")))
      return At;
  return std::nullopt;
}

std::optional<size_t> findAmbiguousComment(StringRef Text) {
  if (!findSuspect(Text))
    return std::nullopt;
  RawTokens Tokens(Text);
  Tokens.keepComments();
  while (Tokens.next())
    if (Tokens.spelling().starts_with("//"))
      if (std::optional<size_t> At = findSuspect(Tokens.spelling()))
        return Tokens.offset() + *At;
  return std::nullopt;
}

} // namespace cuptr::frontend
