// One lowering and one analysis of a translation unit, for all rules.
#pragma once

#include "checker/finding/Finding.h"
#include "checker/scan/config/Settings.h"

#include <memory>
#include <utility>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace cuptr::frontend {
struct ParseFacts;
} // namespace cuptr::frontend

namespace cuptr::tools {

class UnitAnalysis {
public:
  /// The analysis of the unit that PP reads. Call it before parsing starts.
  static std::shared_ptr<UnitAnalysis> of(clang::Preprocessor &PP);

  /// True for the first check that asks, which is the one to call run().
  bool claim() { return !std::exchange(IsClaimed, true); }
  llvm::Error run(clang::ASTContext &Context,
                  const scan::AnalysisOptions &Options);

  llvm::ArrayRef<Finding> findings() const { return Findings; }
  /// Empty unless a budget cut the analysis short.
  llvm::StringRef whyIncomplete() const { return Incomplete; }

private:
  const clang::Preprocessor *Reader = nullptr;
  std::shared_ptr<const frontend::ParseFacts> Facts;
  bool IsClaimed = false;
  std::vector<Finding> Findings;
  std::string Incomplete;
};

} // namespace cuptr::tools
