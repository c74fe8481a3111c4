#include "checker/report/Fingerprint.h"

#include "checker/finding/Repeats.h"
#include "checker/report/tokens/Tokens.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"
#include <numeric>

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

std::vector<size_t> repeatsLast(ArrayRef<ReportedFinding> Findings) {
  struct Numbered : Finding {
    size_t Index;
  };
  std::vector<Numbered> Earliest;
  for (const auto &[Index, F] : enumerate(Findings))
    Earliest.push_back(
        {{.Mistakes = F.Mistakes, .Sequence = F.Sequence}, Index});
  dropRepeats(Earliest);
  std::vector<bool> IsEarliest(Findings.size());
  for (const Numbered &F : Earliest)
    IsEarliest[F.Index] = true;
  std::vector<size_t> Order(Findings.size());
  std::iota(Order.begin(), Order.end(), 0);
  std::ranges::stable_partition(Order, [&](size_t I) { return IsEarliest[I]; });
  return Order;
}

// Users keep fingerprints in files: what goes into the hash must not change.
void assignFingerprints(MutableArrayRef<ReportedFinding> Findings,
                        Sources &Files, StringRef Root) {
  StringMap<unsigned> Occurrences;
  for (const size_t Index : repeatsLast(Findings)) {
    ReportedFinding &F = Findings[Index];
    const Location &Statement = F.Statement.Length ? F.Statement : F.Where;
    auto KeyOf = [&](StringRef Text) {
      return join_items('\0', F.Rule, pathFromRoot(F.Where.File, Root),
                        F.Function, withoutSpaces(Text));
    };
    const std::string Key = KeyOf(Files.text(Statement));
    F.Fingerprint = hashOf(join_items('\0', Key, utostr(Occurrences[Key]++)));
    F.StatementHash = hashOf(KeyOf(withoutComments(Files.text(Statement))));
    if (const Harm &Inside = F.Inside; Inside.Statement.Length)
      F.InsideHash = hashOf(join_items(
          '\0', F.Rule, pathFromRoot(Inside.Where.File, Root), Inside.Function,
          withoutSpaces(withoutComments(Files.text(Inside.Statement)))));
  }
}

} // namespace cuptr::report
