#include "checker/report/RulePages.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <vector>

using namespace llvm;

namespace cuptr::report {

StringRef RulePage::rule() const { return sys::path::stem(File); }

std::string RulePage::summary() const {
  std::string Lines = Text.split("\n\n").second.split("\n\n").first.str();
  llvm::replace(Lines, '\n', ' ');
  return Lines;
}

ArrayRef<RulePage> rulePages() {
  static const std::vector<RulePage> Pages = {
#include "RulePages.inc"
  };
  return Pages;
}

const RulePage *pageOf(StringRef Rule) {
  for (const RulePage &Page : rulePages())
    if (Page.rule() == Rule)
      return &Page;
  return nullptr;
}

} // namespace cuptr::report
