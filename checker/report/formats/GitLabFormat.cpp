#include "checker/report/formats/Formats.h"
#include "checker/support/Wording.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cuptr::report {

static json::Object location(const Location &Where, StringRef Root) {
  return json::Object{{"path", utf8(relativeTo(Where.File, Root))},
                      {"lines", json::Object{{"begin", Where.Line}}}};
}

void writeGitLab(const Report &R, raw_ostream &OS) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.array([&] {
    for (const ReportedFinding &F : R.Findings)
      J.value(
          json::Object{{"type", "issue"},
                       {"check_name", F.Rule},
                       {"description", utf8(F.Message + F.verdictInWords())},
                       {"categories", json::Array{"Bug Risk"}},
                       {"severity", F.IsError ? "critical" : "major"},
                       {"fingerprint", F.Fingerprint},
                       {"location", location(F.Where, R.Root)}});
  });
  OS << '\n';
}

} // namespace cuptr::report
