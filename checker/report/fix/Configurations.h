// An analysis sees one configuration of the preprocessor, and an edit changes
// them all.
#pragma once

#include "checker/report/Sources.h"
#include "checker/report/slice/Slice.h"

#include <map>

namespace cuptr::report {

class Configurations {
public:
  /// Paths are the project's files that were read.
  Configurations(Sources &Files, llvm::ArrayRef<std::string> Paths);
  ~Configurations();

  /// Whether some build that compiles the call of F's repair may give it other
  /// operands, declarations or macros than were analysed.
  bool mayDiffer(const Finding &F);

private:
  class Builds;

  Sources &Files;
  Statements Code;
  /// By the file and the #if branch of the call.
  std::map<std::pair<llvm::StringRef, const Condition *>,
           std::unique_ptr<Builds>>
      ByPlace;
};

} // namespace cuptr::report
