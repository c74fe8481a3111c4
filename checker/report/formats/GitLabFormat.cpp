#include "checker/report/formats/Formats.h"
#include "checker/support/Digest.h"
#include "checker/support/Wording.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cuptr::report {

static json::Object location(const Location &Where, StringRef Root) {
  return json::Object{{"path", utf8(relativeTo(Where.File, Root))},
                      {"lines", json::Object{{"begin", Where.Line}}}};
}

static json::Object unreadFile(const FileOutcome &File, StringRef Root) {
  const std::string Status = statusName(File.Status);
  return json::Object{
      {"type", "issue"},
      {"check_name", "cuptr-" + Status},
      {"description", utf8(Status + ": " + File.reason())},
      {"categories", json::Array{"Bug Risk"}},
      {"severity", File.Excused == Excuse::None ? "major" : "info"},
      {"fingerprint", digest(Status + pathFromRoot(File.Path, Root))},
      {"location", location({File.Path, 1}, Root)}};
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
    for (const FileOutcome &File : R.Files)
      if (File.Status != FileStatus::Full)
        J.value(unreadFile(File, R.Root));
  });
  OS << '\n';
}

} // namespace cuptr::report
