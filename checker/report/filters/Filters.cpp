#include "checker/report/filters/Filters.h"

#include "checker/report/filters/Git.h"
#include "checker/support/Output.h"
#include "checker/support/SourceText.h"
#include "checker/support/Wording.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuptr::report {

static Expected<Baseline> readBaseline(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return createFileError(Path, Text.takeError());
  Expected<Baseline> Known = Baseline::parse(*Text);
  if (!Known)
    return createFileError(Path, Known.takeError());
  return Known;
}

static bool holdsData(StringRef Path) {
  uint64_t Size = 0;
  return !sys::fs::file_size(Path, Size) && Size > 0;
}

Expected<Filters> Filters::create(const FilterOptions &Options,
                                  StringRef Root) {
  Filters Result;
  Result.NewBaseline = Options.NewBaseline;
  if (!Options.NewBaseline.empty()) {
    if (holdsData(Options.NewBaseline))
      if (Error E = readBaseline(Options.NewBaseline).moveInto(Result.Known))
        return createStringError(toString(std::move(E)) +
                                 "; remove the file to have it replaced");
  } else if (!Options.Baseline.empty()) {
    if (Error E = readBaseline(Options.Baseline).moveInto(Result.Known))
      return E;
  }
  if (!Options.Revision.empty())
    if (Error E = changesSince(Options.Revision, Root).moveInto(Result.Changed))
      return createStringError("--diff: " + toString(std::move(E)));
  return Result;
}

Error Filters::apply(Report &R, Sources &Files) {
  if (!NewBaseline.empty()) {
    Known.update(R);
    std::string Text;
    raw_string_ostream OS(Text);
    Known.write(OS);
    if (Error E = replaceFile(NewBaseline, Text))
      return E;
    R.Remarks.push_back("wrote " + counted(Known.size(), "finding") + " to " +
                        NewBaseline);
  }
  Known.hideKnown(R);
  if (Changed)
    Changed->hideUntouched(R, Files);
  return Error::success();
}

} // namespace cuptr::report
