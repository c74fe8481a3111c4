#include "checker/report/filters/ChangedLines.h"

#include "checker/report/slice/Slice.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::report {

void ChangedLines::add(const Patch &Files) {
  for (const FilePatch &File : Files) {
    if (!File.OldPath.empty() && File.OldPath != File.Path) {
      Hunks[File.OldPath];
      RemovedNames.insert(sys::path::filename(File.OldPath));
    }
    const std::string &Path = File.Path.empty() ? File.OldPath : File.Path;
    if (Path.empty())
      continue;
    // A link that has changed brings in all of its new target.
    if (sys::fs::is_symlink_file(Path) || File.IsBinary)
      addWhole(realPath(Path));
    else
      append_range(Hunks[Path], File.Hunks);
  }
}

bool ChangedLines::isWhole(StringRef Path) const {
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    if (Whole.contains(Path))
      return true;
  return false;
}

bool ChangedLines::touches(StringRef Path) const {
  const std::string Real = realPath(Path);
  return Hunks.contains(Real) || isWhole(Real) || isWhole(Path);
}

/// The change as places in the text that was analysed. Git's line numbers are
/// not always the compiler's: a lone '\r' ends no line for it.
class ChangedLines::InText {
public:
  InText(const ChangedLines &Change, const Report &R, Sources &Files)
      : Change(Change), R(R), Files(Files) {}

  bool touchesTrace(const Finding &F);
  bool removesPremise(const Finding &F);

private:
  struct File {
    bool IsWhole = false;
    /// Sorted by offset. What was added is each one's ReplacedBy.
    std::vector<Removal> Edits;
  };

  const File &fileAt(StringRef Path);
  bool touches(const Location &Where);
  void addToCode(StringRef Path) {
    Code.addFile(Path, Files.text(Path), fileAt(Path).Edits);
  }

  const ChangedLines &Change;
  const Report &R;
  Sources &Files;
  StringMap<File> Known;
  Statements Code;
  std::optional<SliceSearch> Search;
};

const ChangedLines::InText::File &ChangedLines::InText::fileAt(StringRef Path) {
  const auto [Entry, IsNew] = Known.try_emplace(Path);
  File &Result = Entry->second;
  if (!IsNew || Path.empty())
    return Result;
  const std::string Real = realPath(Path);
  Result.IsWhole = Change.isWhole(Path) || Change.isWhole(Real);
  const auto Found = Change.Hunks.find(Real);
  if (Found == Change.Hunks.end())
    return Result;

  const StringRef Text = Files.text(Path);
  std::vector<unsigned> Starts = {0, 0};
  for (size_t End = 0; (End = Text.find('\n', End)) != Text.npos;)
    Starts.push_back(++End);
  auto StartOf = [&](unsigned Line) -> unsigned {
    return Line < Starts.size() ? Starts[Line] : Text.size();
  };
  for (const Hunk &H : Found->second)
    Result.Edits.push_back(
        {StartOf(H.New.First), H.Removed,
         Text.slice(StartOf(H.New.First), StartOf(H.New.end()))});
  stable_sort(Result.Edits, [](const Removal &A, const Removal &B) {
    return A.Offset < B.Offset;
  });
  return Result;
}

bool ChangedLines::InText::touches(const Location &Where) {
  const File &In = fileAt(Where.File);
  // A removal with nothing in its place counts only strictly inside Where.
  return In.IsWhole || any_of(In.Edits, [&](const Removal &Edit) {
           return Edit.Offset < Where.Offset + std::max(Where.Length, 1U) &&
                  Where.Offset < Edit.Offset + Edit.ReplacedBy.size();
         });
}

bool ChangedLines::InText::touchesTrace(const Finding &F) {
  return touches(F.Where) || touches(F.Spelled) || touches(F.Statement) ||
         any_of(F.MacroUses,
                [&](const Location &Use) { return touches(Use); }) ||
         any_of(F.Notes, [&](const Note &N) { return touches(N.Where); });
}

/// Removed code counts unless what took its place still has the name that ties
/// it to the finding, or all of its names.
static SliceSearch::Step judge(const Statement &S, StringRef Name) {
  if (!S.isRemoved())
    return SliceSearch::Follow;
  auto Remains = [&](const Mention &M) {
    return (!Name.empty() && M.Name != Name && !M.IsCalled) ||
           S.Successors->contains(M.Name);
  };
  const bool IsKept =
      S.Mentions.empty() ? !S.Successors->empty() : all_of(S.Mentions, Remains);
  // One launch less gives no pointer another kind of memory.
  return IsKept || S.Is == Statement::Launch ? SliceSearch::Skip
                                             : SliceSearch::Found;
}

bool ChangedLines::InText::removesPremise(const Finding &F) {
  if (!Search) {
    for (const StringRef Path : R.Digests.keys())
      addToCode(Path);
    for (const StringRef Path : Change.Hunks.keys())
      if (fileKind(Path) != FileKind::Other && !sys::fs::exists(Path))
        addToCode(Path);
    Search.emplace(Code, judge);
  }
  addToCode(F.Where.File);
  return Search->finds(F, F.Where);
}

void ChangedLines::hideUntouched(Report &R, Sources &Files) const {
  append_range(R.Remarks, Remarks);
  const bool RemovesLines = any_of(Hunks, [](const auto &File) {
    return any_of(File.second, [](const Hunk &H) { return H.Old.Count > 0; });
  });
  InText Change(*this, R, Files);
  R.OutsideDiff += R.hide([&](const Finding &F) {
    return !Change.touchesTrace(F) &&
           !(RemovesLines && Change.removesPremise(F));
  });
}

} // namespace cuptr::report
