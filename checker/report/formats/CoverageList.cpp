// What --coverage adds to the text format.

#include "checker/report/CoverageTally.h"
#include "checker/report/formats/Formats.h"
#include "checker/support/Wording.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuptr::report {

static std::string placeOf(const Location &Where, Sources &Files) {
  return formatv("{0}:{1}:{2}", lineStart(Files.displayName(Where.File)),
                 Where.Line, Where.Column);
}

void writeCoverageList(const Report &R, Sources &Files, raw_ostream &OS) {
  const CoverageTally Tally(R.KernelPointers);
  for (const CoverageTally::Cause &Cause : Tally.Causes) {
    OS << printable(Cause.Name) << ": "
       << counted(Cause.Count, "unknown kernel pointer") << '\n';
    for (const CoverageTally::Remedy &Remedy : Cause.Remedies) {
      OS << "  " << counted(Remedy.Pointers.size(), "pointer") << ": "
         << (Remedy.Text.empty() ? "no remedy is known"
                                 : printable(Remedy.Text))
         << '\n';
      for (const KernelPointer *P : Remedy.Pointers) {
        OS << "    " << placeOf(P->Where, Files) << ": "
           << printable(describe(*P));
        if (!P->LostAt.File.empty())
          OS << ", lost at " << placeOf(P->LostAt, Files);
        OS << '\n';
      }
    }
  }
  if (std::string Best = Tally.bestInWords(); !Best.empty())
    OS << printable(Best) << '\n';
}

} // namespace cuptr::report
