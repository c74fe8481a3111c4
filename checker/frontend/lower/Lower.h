// Turns a Clang AST into pointer IR.
#pragma once

#include "checker/ir/Module.h"

#include "clang/Basic/SourceLocation.h"
#include <vector>

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
} // namespace clang

namespace cuptr::frontend {

/// What the parse saw and the AST does not keep.
struct ParseFacts {
  /// Where errors were reported. For an error inside a template, also each
  /// point of instantiation.
  std::vector<clang::SourceLocation> Errors;
  /// Places in project code whose text depends on `__CUDA_ARCH__`: conditional
  /// directives, and uses of macros that were defined under one.
  std::vector<clang::SourceLocation> ArchDependent;
  /// The conditionals among those, each as its `#if` and then its `#endif`.
  std::vector<clang::SourceLocation> ArchBranches;
  /// Directives that hand the next statement to OpenACC or OpenMP offloading.
  std::vector<clang::SourceLocation> Offloads;
  /// The project's text that conditionals leave out: each start, then its end.
  std::vector<clang::SourceLocation> Skipped;

  // If the unit's first includes came precompiled.
  std::vector<const clang::Decl *> Precompiled; ///< See forEachDefinition.
  /// The file that had them, one on each line, and where the unit has each.
  clang::FileID LeadFile;
  std::vector<clang::SourceLocation> LeadIncludes;
};

enum class Part : unsigned char {
  Whole,
  Host,  ///< The parse may have skipped the bodies of device code.
  Device ///< Supplies those, and what differs there, to the host's module.
};

/// Visits what may hold the project's code in D, which is at file scope.
void forEachDefinition(const clang::Decl &D,
                       llvm::function_ref<void(const clang::Decl &)> Visit);

/// Gives a function the body that the parser has put off. False if there is
/// none to give.
using Instantiator = llvm::function_ref<bool(const clang::FunctionDecl &)>;

/// Adds the project's code in Context, and the library code that it needs, to
/// Module. False if Instantiate has spoilt that, by an error or by adding to a
/// class that was described already.
bool lower(clang::ASTContext &Context, const ParseFacts &Facts,
           ir::Module &Module, Part Which = Part::Whole,
           Instantiator Instantiate = nullptr);

} // namespace cuptr::frontend
