#include "checker/report/filters/Reach.h"

#include "checker/report/Sources.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include <set>

using namespace llvm;

namespace cuptr::report {

Reach::Reach(const Report &R)
    : Root(R.Root), IsComplete(R.IsWholeProject &&
                               R.count(FileStatus::Full) == R.Files.size()),
      SeesSources(all_of(R.Files, [](const FileOutcome &File) {
        return sys::fs::exists(File.Path);
      })) {
  for (const FileOutcome &Unit : R.Files) {
    Readers[nameOf(Unit.Path)].push_back(&Unit);
    for (const std::string &Header : Unit.Headers)
      Readers[nameOf(Header)].push_back(&Unit);
  }
}

std::string Reach::nameOf(StringRef Path) const {
  return utf8(pathFromRoot(Path, Root));
}

bool Reach::isDeleted(StringRef Name) const {
  // A name that was not UTF-8 has lost bytes, and cannot be looked for.
  return SeesSources && !Name.contains("\uFFFD") &&
         !sys::fs::exists(joinPath(Root, Name));
}

std::vector<std::string> Reach::needsOf(const Finding &F) const {
  std::set<std::string> Names = {nameOf(F.Testable.Event.Unit)};
  for (const Note &N : F.Notes)
    Names.insert(nameOf(N.Where.File));
  Names.erase(nameOf(F.Where.File));
  std::vector<std::string> Result;
  copy_if(Names, std::back_inserter(Result),
          [&](StringRef Name) { return Readers.contains(Name); });
  return Result;
}

bool Reach::covers(ArrayRef<std::string> Paths, StringRef Rule) const {
  bool HasUnit = false, HasHeader = false;
  for (const std::string &Name : Paths) {
    const auto Found = Readers.find(Name);
    if (Found == Readers.end()) {
      if (!isDeleted(Name))
        return false;
      HasUnit |= isSource(fileKind(Name));
      continue;
    }
    for (const FileOutcome *Unit : Found->second) {
      if (Unit->Status != FileStatus::Full || !is_contained(Unit->Rules, Rule))
        return false;
      (nameOf(Unit->Path) == Name ? HasUnit : HasHeader) = true;
    }
  }
  // A header alone may have its finding through any unit.
  return HasUnit || !HasHeader || IsComplete;
}

} // namespace cuptr::report
