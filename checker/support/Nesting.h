// Guards LLVM's JSON and YAML parsers, which recurse once for each bracket.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cuptr {

inline bool isNestedTooDeeply(llvm::StringRef Text) {
  constexpr int MaxDepth = 100;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxDepth; ++I) {
    char C = Text[I];
    if (C == '\\')
      ++I;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > MaxDepth;
}

} // namespace cuptr
