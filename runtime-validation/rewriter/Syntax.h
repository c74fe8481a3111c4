// Finds the syntax that a claim's anchors stand for, and the text it came from.
#pragma once

#include "checker/finding/Claim.h"
#include "runtime-validation/rewriter/Insertion.h"

#include "clang/AST/ASTContext.h"
#include <map>
#include <optional>
#include <set>

namespace cuptr::validation {

class Syntax {
public:
  /// Text that a probe can go around.
  struct Stretch {
    Insertion Where;
    /// If it is in a macro's body: the lines of the use that is meant.
    unsigned FirstLine = 0, LastLine = 0;
  };
  struct Declaration {
    const clang::DeclaratorDecl *Declared;
    /// The first place at which a statement or declaration can name it.
    Insertion After;
  };

  explicit Syntax(clang::ASTContext &Context);

  /// Outermost first, from every instantiation.
  std::vector<const clang::Expr *> expressionsAt(const Anchor &At) const;
  std::vector<const clang::Expr *> usesOf(const clang::Decl &Variable) const;
  bool isAt(const clang::Expr &E, const Anchor &At) const;
  std::optional<Declaration> declarationAt(const Anchor &At) const;
  /// Nothing if the tokens do not stand together in a file of the project.
  std::optional<Stretch> textOf(clang::SourceRange Tokens) const;
  /// What was read, but of the system headers just those under Roots.
  std::set<std::string> projectFiles(llvm::ArrayRef<std::string> Roots) const;

  clang::ASTContext &Context;

private:
  class Indexer;

  const std::string &pathOf(clang::FileID File) const;
  std::optional<Insertion> afterToken(clang::SourceLocation Token) const;
  std::optional<Insertion> afterDeclaration(const clang::Decl &D) const;

  const clang::SourceManager &Sources;
  /// By the offset of the first token in its file.
  std::multimap<unsigned, const clang::Expr *> Expressions;
  /// By the offset of the name. Locals come with the token to follow.
  std::multimap<unsigned,
                std::pair<const clang::DeclaratorDecl *, clang::SourceLocation>>
      Declarations;
  mutable std::map<clang::FileID, std::string> Paths;
};

} // namespace cuptr::validation
