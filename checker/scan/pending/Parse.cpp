#include "checker/frontend/Parse.h"
namespace cuptr::frontend {
[[gnu::weak]] ParseResult parse(const CompileJob &, const ParseOptions &) {
  return {.Status = FileStatus::Failed,
          .Problems = {{"this build has no parser", ""}}};
}
} // namespace cuptr::frontend
