#include "checker/report/fix/Configurations.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::report {

/// All the builds that compile one statement.
class Configurations::Builds {
public:
  Builds(const Statements &Code, const Statement &Call)
      : Search(Code,
               [this](const Statement &S, StringRef) { return judge(S); }),
        Code(Code) {
    for (const Condition *C = Call.Under; C; C = C->Outer)
      Known[C->Test] = C->Holds;
    IsAlwaysRead[Call.File] = true;
  }

  SliceSearch Search;

private:
  enum Presence { Always, Sometimes, Never };

  Presence presenceOf(const Statement &S) const;
  bool isAlwaysRead(StringRef File);
  SliceSearch::Step judge(const Statement &S);

  const Statements &Code;
  StringMap<bool> Known, IsAlwaysRead;
};

Configurations::Builds::Presence
Configurations::Builds::presenceOf(const Statement &S) const {
  Presence Result = S.IsInterrupted ? Sometimes : Always;
  for (const Condition *C = S.Under; C; C = C->Outer)
    if (const auto Outcome = Known.find(C->Test); Outcome == Known.end())
      Result = Sometimes;
    else if (Outcome->second != C->Holds && !S.IsInterrupted)
      return Never;
  return Result;
}

bool Configurations::Builds::isAlwaysRead(StringRef File) {
  // Headers may include each other.
  if (const auto [Entry, IsNew] = IsAlwaysRead.try_emplace(File, true); !IsNew)
    return Entry->second;
  const bool Result = all_of(Code.includesOf(File), [&](const Statement *S) {
    const Presence Is = presenceOf(*S);
    return Is == Never ||
           (Is == Always && !S->isComputedInclude() && isAlwaysRead(S->File));
  });
  return IsAlwaysRead[File] = Result;
}

SliceSearch::Step Configurations::Builds::judge(const Statement &S) {
  const Presence Is = presenceOf(S);
  if (Is == Never)
    return SliceSearch::Skip;
  // The IR has only the taken branch of an `if constexpr`, and a -D may choose.
  const bool IsChosen = S.Mentions.size() > 1 && S.firstWord() == "if" &&
                        S.Mentions[1].Name == "constexpr";
  return Is == Sometimes || IsChosen || !isAlwaysRead(S.File)
             ? SliceSearch::Found
             : SliceSearch::Follow;
}

Configurations::Configurations(Sources &Files, ArrayRef<std::string> Paths)
    : Files(Files) {
  for (const std::string &Path : Paths)
    Code.addFile(Path, Files.text(Path));
}

Configurations::~Configurations() = default;

bool Configurations::mayDiffer(const Finding &F) {
  const Location &Call = F.Fix.Call;
  Code.addFile(Call.File, Files.text(Call.File));
  const std::vector<const Statement *> Here = Code.at(Call);
  if (Here.empty())
    return true;
  std::unique_ptr<Builds> &Alike = ByPlace[{Here[0]->File, Here[0]->Under}];
  if (!Alike)
    Alike = std::make_unique<Builds>(Code, *Here[0]);
  return Alike->Search.finds(F, Call, F.Fix.To);
}

} // namespace cuptr::report
