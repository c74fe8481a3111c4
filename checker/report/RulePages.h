// The pages of docs/rules, which the executable carries.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuptr::report {

/// Markdown: a heading, a paragraph of summary, and the rest.
struct RulePage {
  llvm::StringRef File, Text;

  llvm::StringRef rule() const;
  std::string summary() const;
};

llvm::ArrayRef<RulePage> rulePages();

/// Null if no rule has that name.
const RulePage *pageOf(llvm::StringRef Rule);

} // namespace cuptr::report
