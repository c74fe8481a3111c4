#include "checker/frontend/dialect/Misreading.h"

#include "checker/frontend/dialect/ErrorLog.h"
#include "checker/frontend/dialect/WorkaroundSites.h"

#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuptr::frontend {

static bool isCudaAt(const SourceManager &SM, SourceLocation Loc) {
  static constexpr StringRef Words[] = {
      "__constant__", "__device__", "__global__",    "__host__",
      "__managed__",  "__shared__", "__syncthreads", "blockDim",
      "blockIdx",     "gridDim",    "threadIdx"};
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  StringRef Text = SM.getBufferData(File);
  // C++ reads a shift, and stops at the third bracket.
  bool AtLaunch = Text.take_front(Offset + 1).ends_with("<<<") &&
                  !Text.take_front(Offset + 1).ends_with("<<<<") &&
                  !Text.substr(Offset).starts_with("<<");
  return AtLaunch || llvm::is_contained(Words, wordAt(SM, Loc));
}

void Misreading::notice(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) {
  const bool IsError = losesCode(Level, Info);
  Errors += IsError;
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return;
  const SourceManager &SM = Info.getSourceManager();
  if (IsError)
    AtCuda = AtCuda || isCudaAt(SM, Info.getLocation());
  else if (Info.getID() == diag::note_ambiguous_candidate)
    ClashesWithLibrary |= SM.isInSystemHeader(Info.getLocation());
}

void Misreading::merge(const Misreading &Other) {
  AtCuda |= Other.AtCuda;
  ClashesWithLibrary |= Other.ClashesWithLibrary;
  Errors = std::max(Errors, Other.Errors);
}

} // namespace cuptr::frontend
