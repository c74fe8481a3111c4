#include "checker/scan/workers/Progress.h"

#include "checker/support/Wording.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuptr::scan {

/// Wrapping is off meanwhile, since a wrapped line could not be replaced.
static void replaceLine(StringRef Text) {
  errs() << ("\r\x1b[K\x1b[?7l" + Text + "\x1b[?7h").str();
}

void runWithProgress(StringRef Activity, ArrayRef<Task> Tasks,
                     const WorkerLimits &Limits) {
  if (Tasks.empty() || !errs().is_displayed() ||
      sys::Process::GetEnv("TERM").value_or("dumb") == "dumb")
    return runInWorkers(Tasks, Limits);

  runInWorkers(Tasks, Limits, [&](const Task &Oldest, size_t Done) {
    replaceLine(formatv("[{0}/{1}] {2} {3}", Done, Tasks.size(), Activity,
                        printable(sys::path::filename(Oldest.File)))
                    .str());
  });
  replaceLine("");
}

} // namespace cuptr::scan
