// One run of Clang over a project's text, and what is seen on the way.
#pragma once

#include "checker/frontend/command/CompilerMacros.h"
#include "checker/frontend/dialect/ErrorLog.h"
#include "checker/frontend/lower/Lower.h"
#include "checker/frontend/parse/Compiler.h"
#include "checker/frontend/parse/Conditionals.h"
#include "checker/frontend/parse/FactCollector.h"
#include "checker/frontend/parse/IncludeRecovery.h"
#include "checker/frontend/parse/Pruner.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cuptr::frontend {

/// What all the attempts at one translation unit share.
struct UnitContext {
  const CompileJob &Job;
  const ParseOptions &Options;
  const CompileFlags &Flags;
  Compiler &Clang;
  HeaderFinder &Finder;
};

struct Attempt {
  Attempt(std::optional<Part> Goal, Pass Side, Workarounds &Dialect)
      : Goal(Goal), Side(Side), Errors(Dialect) {}

  /// Sets up CI, which reads from Files, and yields its consumer. If there is
  /// a goal, that calls AtEnd once the text is read.
  std::unique_ptr<clang::ASTConsumer> watch(clang::CompilerInstance &CI,
                                            const UnitContext &Unit,
                                            SourceFileSystem &Files,
                                            std::function<void()> AtEnd);

  std::optional<Part> Goal; ///< What to lower. Without one, it preprocesses.
  Pass Side;
  ErrorLog Errors;
  UnresolvedIncludes Includes;
  ConditionalLog Conditionals;
  std::shared_ptr<ParseFacts> Facts;
  std::shared_ptr<ArchMacros> Macros = std::make_shared<ArchMacros>();
  ProjectClasses Classes;
  PostponedCode Postponed;
  /// It has changed one of the macros that only the project sees.
  bool RedefinesOwnMacro = false;
};

} // namespace cuptr::frontend
