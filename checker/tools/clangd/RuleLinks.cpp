#include "checker/tools/clangd/RuleLinks.h"

#include "checker/report/RulePages.h"
#include "checker/support/Installation.h"
#include "checker/support/Wording.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuptr::tools {

void linkRulePages(json::Value &Published) {
  for (json::Value &Each : *Published.getAsObject()->getArray("diagnostics")) {
    json::Object &Diagnostic = *Each.getAsObject();
    const report::RulePage *Page =
        report::pageOf(Diagnostic.getString("code").value_or(""));
    if (!Page)
      continue;
    const std::string Path =
        installPrefix() + "/share/doc/cuptr/docs/rules/" + Page->File.str();
    if (sys::fs::exists(Path))
      Diagnostic["codeDescription"] =
          json::Object{{"href", "file://" + uriPath(Path)}};
    else
      Diagnostic.erase("codeDescription");
  }
}

} // namespace cuptr::tools
