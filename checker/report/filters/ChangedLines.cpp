#include "checker/report/filters/ChangedLines.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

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

void ChangedLines::addDiff(StringRef Diff, StringRef Root) {
  std::string Path;
  for (StringRef Line : split(Diff, '\n')) {
    if (Line.consume_front("+++ ")) {
      Path = (Root.rtrim('/') + StringRef(unquote(Line)).substr(1)).str();
    } else if (Line.starts_with("@@ ")) {
      // "@@ -OLD +FIRST[,COUNT] @@"
      StringRef New = Line.split('+').second;
      unsigned First = 0, Count = 1;
      if (!New.consumeInteger(10, First) &&
          !(New.consume_front(",") && New.consumeInteger(10, Count)) && Count)
        Ranges[Path].push_back({First, First + Count - 1});
    }
  }
}

bool ChangedLines::touch(const Location &Where, Sources &Files) const {
  auto File = Ranges.find(Where.File);
  if (File == Ranges.end())
    return false;
  size_t LastLine = Where.Line + Files.text(Where).count('\n');
  return any_of(File->second, [&](Range Changed) {
    return Changed.First <= LastLine && Where.Line <= Changed.Last;
  });
}

void ChangedLines::hideUntouched(Report &R, Sources &Files) const {
  R.OutsideDiff += std::erase_if(R.Findings, [&](const Finding &F) {
    return !touch(F.Where, Files) && !touch(F.Spelled, Files) &&
           !touch(F.Statement, Files) && none_of(F.Notes, [&](const Note &N) {
             return touch(N.Where, Files);
           });
  });
}

} // namespace cuptr::report
