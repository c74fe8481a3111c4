// NOLINT comments, as clang-tidy's own code reads them.
#pragma once

#include "checker/finding/Finding.h"
#include "checker/report/Sources.h"

#include <memory>

namespace cuptr::report {

class NoLint {
public:
  explicit NoLint(Sources &Files);
  ~NoLint();

  bool covers(const Location &Where, llvm::StringRef Rule);
  /// Whether a comment covers the finding's place, or its place in any macro on
  /// the way there.
  bool suppresses(const Finding &F);

  /// Each NOLINTBEGIN or NOLINTEND met so far that has no partner.
  std::vector<std::string> complaints() const;

private:
  struct Reader;
  std::unique_ptr<Reader> Comments;
};

} // namespace cuptr::report
