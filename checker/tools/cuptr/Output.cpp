#include "checker/tools/cuptr/Output.h"

#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuptr::tools {

Expected<Output> Output::open(StringRef Path) {
  Output Out;
  Out.Name = Path.empty() ? "standard output" : Path;
  std::error_code Cause;
  Out.OS = std::make_unique<raw_fd_ostream>(Path.empty() ? "-" : Path, Cause);
  if (Cause)
    return createFileError(Path, Cause);
  Out.OS->enable_colors(Out.OS->has_colors() &&
                        sys::Process::GetEnv("NO_COLOR").value_or("").empty());
  return Out;
}

Error Output::finish() {
  OS->flush();
  std::error_code Cause = OS->error();
  OS->clear_error();
  return Cause ? createFileError(Name, Cause) : Error::success();
}

} // namespace cuptr::tools
