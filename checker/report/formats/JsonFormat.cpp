#include "checker/report/formats/Formats.h"
#include "checker/support/Wording.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cuptr::report {

static void writePlacedMessage(const Location &Where, StringRef Message,
                               Sources &Files, json::OStream &J) {
  J.attribute("file", utf8(Files.displayName(Where.File)));
  J.attribute("line", Where.Line);
  J.attribute("column", Where.Column);
  J.attribute("message", utf8(Message));
}

static void writeFinding(const ReportedFinding &F, Sources &Files,
                         json::OStream &J) {
  J.attribute("rule", F.Rule);
  J.attribute("severity", F.IsError ? "error" : "warning");
  writePlacedMessage(F.Where, F.Message, Files, J);
  J.attribute("function", utf8(F.Function));
  J.attributeArray("notes", [&] {
    for (const Note &N : F.Notes)
      J.object([&] { writePlacedMessage(N.Where, N.Message, Files, J); });
  });
  J.attribute("fingerprint", F.Fingerprint);
}

void writeJson(const Report &R, Sources &Files, raw_ostream &OS) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("version", 1);
    J.attributeArray("findings", [&] {
      for (const ReportedFinding &F : R.Findings)
        J.object([&] { writeFinding(F, Files, J); });
    });
    J.attributeArray("files", [&] {
      for (const FileOutcome &File : R.Files)
        J.object([&] {
          J.attribute("path", utf8(Files.displayName(File.Path)));
          J.attribute("status", statusName(File.Status));
          J.attribute("reason", utf8(File.reason()));
        });
    });
  });
  OS << '\n';
}

} // namespace cuptr::report
