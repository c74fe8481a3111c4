#include "checker/report/Fingerprint.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cuptr::report {

/// Reformatting a statement does not make its finding new.
static std::string withoutSpaces(StringRef Text) {
  std::string Result = Text.str();
  llvm::erase_if(Result, isSpace);
  return Result;
}

// Users keep fingerprints in files: what goes into the hash must not change.
void assignFingerprints(MutableArrayRef<ReportedFinding> Findings,
                        Sources &Files, StringRef Root) {
  StringMap<unsigned> Occurrences;
  for (ReportedFinding &F : Findings) {
    const Location &Statement = F.Statement.Length ? F.Statement : F.Where;
    std::string Key =
        join_items('\0', F.Rule, pathFromRoot(F.Where.File, Root), F.Function,
                   withoutSpaces(Files.text(Statement)));
    Key = join_items('\0', Key, utostr(Occurrences[Key]++));
    std::array<uint8_t, 32> Hash = SHA256::hash(arrayRefFromStringRef(Key));
    F.Fingerprint = toHex(ArrayRef(Hash).take_front(16), /*LowerCase=*/true);
  }
}

} // namespace cuptr::report
