#include "checker/scan/stages/Parts.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuptr::scan {

/// The files of the units that failed, or of those that did not, apart from
/// each one's own. Of files that include each other, the first is not a part.
static StringSet<> partsOfUnits(ArrayRef<ParsedUnit> Units, bool OfFailed) {
  StringMap<const ParsedUnit *> ByPath;
  for (const ParsedUnit &U : Units)
    ByPath[U.Job.File] = &U;
  StringSet<> Parts;
  for (const ParsedUnit &U : Units) {
    if (U.failed() != OfFailed)
      continue;
    for (StringRef Path : U.coveredFiles())
      if (const ParsedUnit *Other = ByPath.lookup(Path);
          Other && Path != U.Job.File &&
          (!U.MayBeIncluded || U.Job.File < Path ||
           Other->failed() != OfFailed ||
           !is_contained(Other->coveredFiles(), U.Job.File)))
        Parts.insert(Path);
  }
  return Parts;
}

void dropParts(ParsedProject &Parsed) {
  std::vector<ParsedUnit> &Units = Parsed.Units;
  StringSet<> MainsReadElsewhere;
  for (const ParsedUnit &U : Units)
    if (U.Record.MainFile != U.Job.File)
      MainsReadElsewhere.insert(U.Record.MainFile);
  // An includer may rename a program's `main`, or leave it out with a macro.
  auto IsProgram = [&](const ParsedUnit &U) {
    return U.MayBeProgram && (U.failed() || U.Record.MainFile == U.Job.File) &&
           (U.isFull() || !MainsReadElsewhere.contains(U.Job.File));
  };

  // In this order, only a failure that is reported can stand for its parts.
  for (const bool OfFailed : {false, true}) {
    const StringSet<> Parts = partsOfUnits(Units, OfFailed);
    llvm::erase_if(Units, [&](const ParsedUnit &U) {
      return U.MayBeIncluded && Parts.contains(U.Job.File) && !IsProgram(U) &&
             (!OfFailed || !U.isFull());
    });
  }

  // Errors in such a header show only that it needs its includer.
  llvm::erase_if(Units, [&](const ParsedUnit &U) {
    if (!U.IsIncludedHeader || U.isFull())
      return false;
    Parsed.Skipped.push_back({U.Job.File, report::SkipCause::InactiveHeader});
    return true;
  });
  llvm::sort(Units, inPlanOrder);
}

} // namespace cuptr::scan
