#include "checker/tools/cuptr/Commands.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::tools {
namespace {

/// A file of docs/rules: a heading, a paragraph of summary, and the rest.
struct Page {
  StringRef File, Text;

  StringRef rule() const { return sys::path::stem(File); }
  std::string summary() const {
    std::string Lines = Text.split("\n\n").second.split("\n\n").first.str();
    llvm::replace(Lines, '\n', ' ');
    return Lines;
  }
};

} // namespace

Expected<ExitStatus> explain(const Invocation &I) {
  const std::vector<Page> Pages = {
#include "RulePages.inc"
  };
  if (I.Rule.empty()) {
    size_t Width = 0;
    for (const Page &P : Pages)
      Width = std::max(Width, P.rule().size());
    for (const Page &P : Pages)
      outs() << left_justify(P.rule(), Width + 2) << P.summary() << '\n';
    return Clean;
  }
  for (const Page &P : Pages)
    if (P.rule() == I.Rule || P.rule() == "cuptr-" + I.Rule) {
      outs() << P.Text;
      return Clean;
    }
  return createStringError("no rule is named '" + I.Rule +
                           "'; 'cuptr explain' lists them");
}

} // namespace cuptr::tools
