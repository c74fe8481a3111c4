// What an edit needs to know of the text around it.
#pragma once

#include "checker/report/tokens/Tokens.h"

#include "llvm/ADT/DenseMap.h"

namespace cuptr::report {

/// Reads a file once, so that each question is quick.
class LexedFile {
public:
  explicit LexedFile(llvm::StringRef Text);

  /// Whether Expression, a slice of the text, is a statement whose value is not
  /// used.
  bool isWholeStatement(llvm::StringRef Expression) const;
  /// Whether the outermost function, class or namespace around Place seems to
  /// declare Name. The IR lacks names that are not used, and those around a
  /// lambda.
  bool mayDeclare(llvm::StringRef Name, const char *Place) const;

private:
  static constexpr unsigned NoBracket = -1;

  /// Of the first token from Place on.
  unsigned indexAt(const char *Place) const;

  /// Without directives.
  std::vector<llvm::StringRef> Code;
  /// For each token, the innermost bracket that is open before it.
  std::vector<unsigned> Open;
  /// For each token, the number of its top-level declaration.
  std::vector<unsigned> Outermost;
  /// The top-level declarations in which each name is declared, in order.
  llvm::DenseMap<llvm::StringRef, std::vector<unsigned>> Declarations;
};

} // namespace cuptr::report
