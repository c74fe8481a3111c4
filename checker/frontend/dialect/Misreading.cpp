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

static bool isAboutCxx20(const Diagnostic &Info) {
  static constexpr StringRef Words[] = {"barrier",
                                        "bit_cast",
                                        "bit_ceil",
                                        "bit_width",
                                        "char8_t",
                                        "concept",
                                        "consteval",
                                        "constinit",
                                        "contains",
                                        "countl_zero",
                                        "countr_zero",
                                        "endian",
                                        "ends_with",
                                        "erase_if",
                                        "floating_point",
                                        "format",
                                        "integral",
                                        "jthread",
                                        "lerp",
                                        "numbers",
                                        "popcount",
                                        "ranges",
                                        "remove_cvref_t",
                                        "requires",
                                        "same_as",
                                        "source_location",
                                        "span",
                                        "ssize",
                                        "starts_with",
                                        "to_array",
                                        "type_identity_t",
                                        "views"};
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  const SourceManager &SM = Info.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Info.getLocation());
  const StringRef Text = SM.getBufferData(File);
  const StringRef Line =
      Text.slice(Text.rfind('\n', Offset) + 1, Text.find('\n', Offset));
  return Message.str().contains("C++20") || Message.str().contains("'auto'") ||
         Line.contains("<=>") || Line.contains("requires") ||
         llvm::is_contained(Words, wordAt(SM, Info.getLocation()));
}

void Misreading::notice(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) {
  const bool IsError = losesCode(Level, Info);
  Errors += IsError;
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return;
  const SourceManager &SM = Info.getSourceManager();
  AtNewerFeature = AtNewerFeature || (IsError && isAboutCxx20(Info));
  if (IsError)
    AtCuda = AtCuda || isCudaAt(SM, Info.getLocation());
  else if (Info.getID() == diag::note_ambiguous_candidate)
    ClashesWithLibrary |= SM.isInSystemHeader(Info.getLocation());
}

void Misreading::merge(const Misreading &Other) {
  AtCuda |= Other.AtCuda;
  ClashesWithLibrary |= Other.ClashesWithLibrary;
  AtNewerFeature |= Other.AtNewerFeature;
  Errors = std::max(Errors, Other.Errors);
}

} // namespace cuptr::frontend
