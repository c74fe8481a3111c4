#include "checker/report/Fingerprint.h"

#include "checker/report/Tokens.h"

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

static std::string hashOf(StringRef Key) {
  std::array<uint8_t, 32> Hash = SHA256::hash(arrayRefFromStringRef(Key));
  return toHex(ArrayRef(Hash).take_front(16), /*LowerCase=*/true);
}

// Users keep fingerprints in files: what goes into the hash must not change.
void assignFingerprints(MutableArrayRef<ReportedFinding> Findings,
                        Sources &Files, StringRef Root) {
  StringMap<unsigned> Occurrences;
  for (ReportedFinding &F : Findings) {
    const Location &Statement = F.Statement.Length ? F.Statement : F.Where;
    auto KeyOf = [&](StringRef Text) {
      return join_items('\0', F.Rule, pathFromRoot(F.Where.File, Root),
                        F.Function, withoutSpaces(Text));
    };
    const std::string Key = KeyOf(Files.text(Statement));
    F.Fingerprint = hashOf(join_items('\0', Key, utostr(Occurrences[Key]++)));
    F.StatementHash = hashOf(KeyOf(join(tokenize(Files.text(Statement)), "")));
  }
}

} // namespace cuptr::report
