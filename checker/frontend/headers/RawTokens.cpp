#include "checker/frontend/headers/RawTokens.h"

namespace cuptr::frontend {

const clang::LangOptions &rawLexingOptions() {
  static const clang::LangOptions Options = [] {
    clang::LangOptions Cxx;
    Cxx.CPlusPlus = Cxx.CPlusPlus11 = Cxx.CPlusPlus14 = true;
    Cxx.LineComment = Cxx.RawStringLiterals = true;
    return Cxx;
  }();
  return Options;
}

} // namespace cuptr::frontend
