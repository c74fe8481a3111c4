#include "checker/report/RulePages.h"
#include "checker/tools/cuptr/Commands.h"

#include "llvm/Support/Format.h"

using namespace llvm;
using cuptr::report::RulePage;

namespace cuptr::tools {

Expected<ExitStatus> explain(const Invocation &I) {
  if (I.Subject.empty()) {
    size_t Width = 0;
    for (const RulePage &P : report::rulePages())
      Width = std::max(Width, P.rule().size());
    for (const RulePage &P : report::rulePages())
      outs() << left_justify(P.rule(), Width + 2) << P.summary() << '\n';
    return Clean;
  }
  for (const std::string &Name : {I.Subject, "cuptr-" + I.Subject})
    if (const RulePage *P = report::pageOf(Name)) {
      outs() << P->Text;
      return Clean;
    }
  return createStringError("no rule is named '" + I.Subject +
                           "'; 'cuptr explain' lists them");
}

} // namespace cuptr::tools
