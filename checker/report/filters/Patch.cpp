#include "checker/report/filters/Patch.h"

#include "checker/support/Git.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cuptr::report {

/// Git writes an unusual name as a C string, and a tab after one with a space.
static std::string unquote(StringRef Name) {
  Name.consume_back("\t");
  if (!Name.consume_front("\"") || !Name.consume_back("\""))
    return Name.str();
  std::string Result;
  for (; !Name.empty(); Name = Name.drop_front()) {
    unsigned Octal = 0;
    if (Name.size() < 2 || !Name.consume_front("\\")) {
      Result += Name.front();
    } else if (Name.size() >= 3 && !Name.take_front(3).getAsInteger(8, Octal)) {
      Result += static_cast<char>(Octal);
      Name = Name.drop_front(2);
    } else {
      size_t Index = StringRef("abtnvfr").find(Name.front());
      Result +=
          Index == StringRef::npos ? Name.front() : "\a\b\t\n\v\f\r"[Index];
    }
  }
  return Result;
}

/// Reads "FIRST[,COUNT]", where an empty range names the line before it.
static LineRange readRange(StringRef Text) {
  LineRange Range{0, 1};
  Text.consumeInteger(10, Range.First);
  if (Text.consume_front(","))
    Text.consumeInteger(10, Range.Count);
  Range.First += Range.Count == 0;
  return Range;
}

static Patch parse(StringRef Diff, StringRef Root) {
  auto PathOf = [&](StringRef Name) {
    return Name == "/dev/null" ? "" : joinPath(Root, unquote(Name));
  };
  Patch Files;
  for (StringRef Line : split(Diff, '\n')) {
    if (Line.starts_with("diff --git "))
      Files.emplace_back();
    if (Files.empty())
      continue;
    FilePatch &File = Files.back();
    File.IsBinary |= Line.contains('\0');
    if (Line.consume_front("--- ") || Line.consume_front("rename from "))
      File.OldPath = PathOf(Line);
    else if (Line.consume_front("+++ ") || Line.consume_front("rename to "))
      File.Path = PathOf(Line);
    else if (Line.consume_front("@@ -"))
      File.Hunks.push_back(
          {readRange(Line), readRange(Line.split('+').second)});
    else if (!File.Hunks.empty() && Line.consume_front("<"))
      File.Hunks.back().Removed.append(Line).push_back('\n');
  }
  return Files;
}

Expected<Patch> diff(StringRef Root, ArrayRef<StringRef> Revisions) {
  // The user's configuration may neither change the form nor run a program.
  SmallVector<StringRef> Words = {"diff",
                                  "--unified=0",
                                  "--inter-hunk-context=0",
                                  "--text",
                                  "--find-renames",
                                  "-l0",
                                  "--no-color",
                                  "--no-ext-diff",
                                  "--no-textconv",
                                  "--no-prefix",
                                  "--ignore-submodules=all",
                                  "--output-indicator-old=<",
                                  "--output-indicator-new=>"};
  append_range(Words, Revisions);
  Words.push_back("--");
  Expected<std::string> Diff = runGit(Root, Words);
  if (!Diff)
    return Diff.takeError();
  return parse(*Diff, Root);
}

/// The lines that Line has become after the hunks Later.
static LineRange follow(unsigned Line, ArrayRef<Hunk> Later) {
  const auto *Next = partition_point(
      Later, [&](const Hunk &H) { return H.Old.First <= Line; });
  if (Next == Later.begin())
    return {Line, 1};
  const Hunk &Last = Next[-1];
  return Line < Last.Old.end()
             ? Last.New
             : LineRange{Line - Last.Old.end() + Last.New.end(), 1};
}

void carryForward(Patch &Earlier, const Patch &Later) {
  StringMap<const FilePatch *> ByOldPath;
  for (const FilePatch &File : Later)
    ByOldPath[File.OldPath] = &File;
  for (FilePatch &File : Earlier) {
    const FilePatch *Next = ByOldPath.lookup(File.Path);
    if (!Next || File.Path.empty())
      continue;
    File.Path = Next->Path;
    File.IsBinary |= Next->IsBinary;
    for (Hunk &H : File.Hunks) {
      const unsigned First = follow(H.New.First, Next->Hunks).First;
      const unsigned End =
          H.New.Count ? follow(H.New.end() - 1, Next->Hunks).end() : First;
      H.New = {First, End - First};
    }
  }
}

} // namespace cuptr::report
