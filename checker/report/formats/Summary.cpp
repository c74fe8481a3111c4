#include "checker/report/CoverageTally.h"
#include "checker/report/formats/Formats.h"
#include "checker/support/Wording.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuptr::report {

static void writeProblem(const Problem &P, raw_ostream &OS) {
  OS << printable(P.Cause);
  if (!P.Remedy.empty())
    OS << "; " << printable(P.Remedy);
  OS << '\n';
}

static void writePartialCauses(const Report &R, Sources &Files,
                               raw_ostream &OS) {
  struct Tally {
    const Problem *What;
    StringRef Example;
    size_t Files = 0;
  };
  MapVector<StringRef, Tally> ByCause;
  for (const FileOutcome &File : R.Files)
    if (File.Status == FileStatus::Partial)
      for (const Problem &P : File.Problems)
        ++ByCause.insert({P.Cause, {&P, File.Path}}).first->second.Files;

  SmallVector<Tally> Tallies(make_second_range(ByCause));
  llvm::stable_sort(Tallies, [](const Tally &A, const Tally &B) {
    return A.Files > B.Files;
  });

  constexpr size_t MaxCauses = 10;
  for (const Tally &T : ArrayRef(Tallies).take_front(MaxCauses)) {
    OS << "cuptr: partial: " << printable(Files.displayName(T.Example));
    if (T.Files > 1)
      OS << " and " << counted(T.Files - 1, "other file");
    writeProblem(*T.What, OS << ": ");
  }
  if (Tallies.size() > MaxCauses)
    OS << "cuptr: partial: "
       << counted(Tallies.size() - MaxCauses, "more cause")
       << "; --format=json gives each file's reason\n";
}

static void writeCoverageLine(const Report &R, raw_ostream &OS) {
  const CoverageTally Tally(R.KernelPointers);
  if (Tally.Total == 0 && !R.ListsCoverage)
    return;
  OS << "cuptr: coverage: " << printable(Tally.inWords());
  if (Tally.Known < Tally.Total && !R.ListsCoverage)
    OS << "; --coverage lists them";
  OS << '\n';
}

void writeRemarks(ArrayRef<std::string> Remarks, raw_ostream &OS) {
  StringSet<> Said;
  for (const std::string &Remark : Remarks)
    if (Said.insert(Remark).second)
      OS << "cuptr: " << printable(Remark) << '\n';
}

void writeSummary(const Report &R, Sources &Files, raw_ostream &OS) {
  writeRemarks(R.Remarks, OS);
  writePartialCauses(R, Files, OS);
  for (const FileOutcome &File : R.Files)
    if (File.Status == FileStatus::Failed) {
      OS << "cuptr: failed: " << printable(Files.displayName(File.Path));
      writeProblem(File.Problems.front(), OS << ": ");
    }
  writeCoverageLine(R, OS);

  OS << "cuptr: " << counted(R.Findings.size(), "finding");
  if (std::string Hidden = R.hiddenCounts(); !Hidden.empty())
    OS << " (" << Hidden << ')';
  OS << " in " << counted(R.Files.size(), "file") << ": "
     << R.count(FileStatus::Full) << " full, " << R.count(FileStatus::Partial)
     << " partial, " << R.count(FileStatus::Failed) << " failed\n";
}

} // namespace cuptr::report
