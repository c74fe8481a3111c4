#include "checker/report/CoverageTally.h"
#include "checker/report/formats/Formats.h"
#include "checker/support/Wording.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cuptr::report {

static void writePlace(const Location &Where, Sources &Files,
                       json::OStream &J) {
  J.attribute("file", utf8(Files.displayName(Where.File)));
  J.attribute("line", Where.Line);
  J.attribute("column", Where.Column);
}

static void writePlacedMessage(const Location &Where, StringRef Message,
                               Sources &Files, json::OStream &J) {
  writePlace(Where, Files, J);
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

static void writeUnknownPointer(const KernelPointer &P, StringRef Cause,
                                Sources &Files, json::OStream &J) {
  writePlace(P.Where, Files, J);
  J.attribute("kernel", utf8(P.Kernel));
  J.attribute("parameter", utf8(P.Parameter));
  J.attribute("position", P.Position);
  J.attribute("cause", Cause);
  J.attribute("remedy", utf8(P.Remedy));
  if (!P.LostAt.File.empty())
    J.attributeObject("lost_at", [&] { writePlace(P.LostAt, Files, J); });
}

static void writeCoverage(const Report &R, Sources &Files, json::OStream &J) {
  const CoverageTally Tally(R.KernelPointers);
  J.attributeObject("coverage", [&] {
    J.attribute("kernel_pointers", Tally.Total);
    J.attribute("known", Tally.Known);
    J.attributeObject("unknown", [&] {
      for (const CoverageTally::Cause &Cause : Tally.Causes)
        J.attribute(Cause.Name, Cause.Count);
    });
  });
  if (!R.ListsCoverage)
    return;
  J.attributeArray("unknown_pointers", [&] {
    for (const CoverageTally::Cause &Cause : Tally.Causes)
      for (const CoverageTally::Remedy &Remedy : Cause.Remedies)
        for (const KernelPointer *P : Remedy.Pointers)
          J.object([&] { writeUnknownPointer(*P, Cause.Name, Files, J); });
  });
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
    J.attributeArray("skipped", [&] {
      for (const SkippedFile &File : R.Skipped)
        J.object([&] {
          J.attribute("file", utf8(Files.displayName(File.Path)));
          J.attribute("reason", File.reason());
        });
    });
    writeCoverage(R, Files, J);
  });
  OS << '\n';
}

} // namespace cuptr::report
