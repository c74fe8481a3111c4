#include "checker/report/Skipped.h"

#include "checker/support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include <map>

using namespace llvm;

namespace cuptr::report {
namespace {

struct Words {
  StringRef Noun, Reason;
};

} // namespace

static Words wordsFor(SkipCause Cause) {
  switch (Cause) {
  case SkipCause::Excluded:
    return {"file", "excluded"};
  case SkipCause::BuildFolder:
    return {"file", "in a build folder"};
  case SkipCause::Hidden:
    return {"file", "hidden and untracked"};
  case SkipCause::Link:
    return {"link", "not followed"};
  case SkipCause::Submodule:
    return {"submodule", "not checked out"};
  case SkipCause::InactiveHeader:
    return {"header", "included only by code that was not read"};
  case SkipCause::Unrelated:
    return {"file", "unrelated to CUDA"};
  case SkipCause::Library:
    return {"folder", "of a library"};
  }
  llvm_unreachable("unknown cause");
}

StringRef SkippedFile::reason() const { return wordsFor(Cause).Reason; }

std::string countByCause(ArrayRef<SkippedFile> Files) {
  std::map<SkipCause, size_t> Counts;
  for (const SkippedFile &File : Files)
    ++Counts[File.Cause];
  SmallVector<std::string> Parts;
  for (auto [Cause, Count] : Counts) {
    const auto [Noun, Reason] = wordsFor(Cause);
    Parts.push_back(counted(Count, Noun) + " " + Reason.str());
  }
  return join(Parts, ", ");
}

} // namespace cuptr::report
