#include "checker/report/CoverageTally.h"
#include "checker/report/PathGlob.h"
#include "checker/report/formats/Formats.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <set>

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

  const size_t MaxCauses = R.IsVerbose ? Tallies.size() : 10;
  for (const Tally &T : ArrayRef(Tallies).take_front(MaxCauses)) {
    OS << "cuptr: partial: " << printable(Files.displayName(T.Example));
    if (T.Files > 1)
      OS << " and " << counted(T.Files - 1, "other file");
    writeProblem(*T.What, OS << ": ");
  }
  if (Tallies.size() > MaxCauses)
    OS << "cuptr: partial: "
       << counted(Tallies.size() - MaxCauses, "more cause")
       << "; --verbose shows all\n";
}

/// Patterns for just the partial files that fail the scan. A folder stands for
/// its files if there are many, and all that were checked are such.
static std::set<std::string> patternsToAccept(const Report &R, StringRef Here) {
  constexpr size_t ManyFiles = 4;
  struct Count {
    size_t Unaccepted = 0, All = 0;
  };
  StringMap<Count> ByFolder;
  for (const FileOutcome &File : R.Files)
    for (StringRef Up = sys::path::parent_path(File.Path);
         !Up.empty() && !isUnder(Here, Up); Up = sys::path::parent_path(Up)) {
      ByFolder[Up].Unaccepted += File.isUnacceptedPartial();
      ++ByFolder[Up].All;
    }
  std::set<std::string> Patterns;
  for (const FileOutcome &File : R.Files) {
    if (!File.isUnacceptedPartial())
      continue;
    StringRef Widest = File.Path;
    for (StringRef Up = Widest; !Up.empty(); Up = sys::path::parent_path(Up))
      if (auto [Unaccepted, All] = ByFolder.lookup(Up);
          Unaccepted == All && All >= ManyFiles)
        Widest = Up;
    Patterns.insert(patternFor(Widest, Here));
  }
  return Patterns;
}

static void writeAcceptance(const Report &R, Sources &Files, raw_ostream &OS) {
  for (auto [Why, Words] :
       {std::pair(Excuse::Allowed, " allowed"),
        std::pair(Excuse::OutsideDiff, " outside the diff")})
    if (size_t Count =
            count_if(R.Files, [&](auto &F) { return F.Excused == Why; }))
      OS << "cuptr: accepted: " << counted(Count, "partial file") << Words
         << '\n';
  if (!R.FailsOnPartial || !R.hasUnacceptedPartial())
    return;
  OS << "cuptr: code that was not read does not pass";
  if (R.IsStrict) {
    OS << ", and --strict allows none\n";
    return;
  }
  OS << "; to accept it, add:";
  for (const std::string &Pattern : patternsToAccept(R, Files.workingDir()))
    OS << " --allow-partial " << shellWord(Pattern);
  OS << '\n';
}

static void writeSkipped(const Report &R, Sources &Files, raw_ostream &OS) {
  if (R.Skipped.empty())
    return;
  if (R.IsVerbose)
    for (const SkippedFile &File : R.Skipped)
      OS << "cuptr: skipped: " << printable(Files.displayName(File.Path))
         << ": " << File.reason() << '\n';
  OS << "cuptr: skipped " << countByCause(R.Skipped)
     << (R.IsVerbose ? "\n" : "; --verbose names them\n");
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
  writeSkipped(R, Files, OS);
  writePartialCauses(R, Files, OS);
  if (R.BestMend.Files)
    OS << "cuptr: to mend " << counted(R.BestMend.Files, "partial file")
       << ", run: " << printable(R.BestMend.Command) << '\n';
  writeAcceptance(R, Files, OS);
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
