// Gets code past Clang that it rejects and nvcc accepts.
#pragma once

#include "checker/frontend/dialect/BracedLaunch.h"

#include "clang/Basic/Diagnostic.h"
#include <map>
#include <string>

namespace clang {
class ASTContext;
class CompilerInstance;
class PreprocessorOptions;
} // namespace clang

namespace cuptr::frontend {

class SourceFileSystem;

/// Learns from the errors of one parse what to do otherwise in the next:
///  - a `__shared__` variable with a constructor, which nvcc never runs, is
///    parsed as a `__device__` variable and then made shared again;
///  - a function whose declarations disagree about `__host__` and `__device__`
///    gets both;
///  - the comma is supplied between two operands of inline assembly;
///  - a project's own definition of what the toolkit has since gained, such as
///    `atomicAdd` for `double`, is renamed out of the way;
///  - a builtin that the project declares for itself ceases to be one;
///  - `main` may have any parameters and result;
///  - a macro is parted from the string literal that it touches;
///  - `template` is supplied before a dependent member, and a type before
///    braces in a launch's configuration or in an ambiguous `= {}`.
class Workarounds {
public:
  void learnFrom(clang::DiagnosticsEngine::Level Level,
                 const clang::Diagnostic &Info);
  /// Whether anything was learnt that is not yet in force.
  bool arePending() const { return !Learnt.empty(); }
  /// Whether some function has a side that its definition does not name.
  bool widenedAFunction() const { return inForce(Kind::FunctionName); }
  /// Between two parses, puts in force what was learnt.
  void adopt(SourceFileSystem &Files);
  void forgetPending() { Learnt.clear(); }

  void defineMacros(clang::PreprocessorOptions &Options) const;
  void beforeParse(clang::CompilerInstance &CI);
  void afterParse(clang::ASTContext &Context) const;
  bool changeTheAst() const { return inForce(Kind::SharedKeyword); }

private:
  enum class Kind : unsigned char {
    SharedKeyword,
    FunctionName,
    AsmComma,
    Polyfill,
    Builtin,
    Main,
    LiteralSuffix,
    MissingWord
  };

  struct Site {
    Kind What;
    std::string Path;
    size_t Offset = 0;
    size_t MacroUse = 0; ///< Tells the expansions of one text apart.
    auto operator<=>(const Site &) const = default;
  };

  void learn(Kind What, const clang::SourceManager &SM,
             clang::SourceLocation Loc, llvm::StringRef Word = "",
             size_t MacroUse = 0);
  bool inForce(Kind What) const;
  /// The word of the workaround at a token, or null if there is none.
  const std::string *inForceAt(Kind What, clang::SourceLocation Loc) const;
  void relaxDeclarator(const clang::Token &Tok);
  void supplyWord(const clang::Token &Tok);

  /// Each with the word that it concerns, if any.
  std::map<Site, std::string> Learnt, InForce;

  // These are of the parse under way.
  clang::CompilerInstance *Parser = nullptr;
  BracedLaunch Launches;
  struct {
    bool OnBothSides = false, Freestanding = false, AtEnd = false;
  } Declarator;
  /// The error to which the notes that follow belong.
  unsigned LastError = 0;
  clang::SourceLocation LastErrorLoc;
};

} // namespace cuptr::frontend
