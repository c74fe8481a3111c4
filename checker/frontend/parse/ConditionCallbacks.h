// Folds the preprocessor's six kinds of conditional directive into two events.
#pragma once

#include "clang/Lex/PPCallbacks.h"

namespace cuptr::frontend {

class ConditionCallbacks : public clang::PPCallbacks {
public:
  void If(clang::SourceLocation Loc, clang::SourceRange,
          ConditionValueKind) override {
    open(Loc);
  }
  void Ifdef(clang::SourceLocation Loc, const clang::Token &,
             const clang::MacroDefinition &) override {
    open(Loc);
  }
  void Ifndef(clang::SourceLocation Loc, const clang::Token &,
              const clang::MacroDefinition &) override {
    open(Loc);
  }
  void Elif(clang::SourceLocation Loc, clang::SourceRange,
            ConditionValueKind Value, clang::SourceLocation) override {
    if (Value != CVK_NotEvaluated)
      test(Loc);
  }
  void Elifdef(clang::SourceLocation Loc, const clang::Token &,
               const clang::MacroDefinition &) override {
    test(Loc);
  }
  void Elifndef(clang::SourceLocation Loc, const clang::Token &,
                const clang::MacroDefinition &) override {
    test(Loc);
  }
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;

private:
  /// An `#if`, `#ifdef` or `#ifndef`, whose condition has been evaluated.
  virtual void open(clang::SourceLocation Directive) = 0;
  /// A later directive of the same conditional, whose condition has been too.
  virtual void test(clang::SourceLocation Directive) = 0;
};

} // namespace cuptr::frontend
