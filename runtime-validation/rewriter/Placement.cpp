#include "runtime-validation/rewriter/Placement.h"

#include "checker/support/DeepStack.h"
#include "runtime-validation/rewriter/Placer.h"

using namespace clang;

namespace cuptr::validation {

std::set<std::string> Placement::units() const {
  std::set<std::string> Units{Of.Event.Unit, Of.Release.Unit, Of.Related.Unit};
  for (const Anchor &Next :
       llvm::concat<const Anchor>(Of.Launches, Of.Declarations))
    Units.insert(Next.Unit);
  Units.erase("");
  return Units;
}

std::string Placement::obstacle() const {
  const Property &What = Of.What;
  if (What.isAboutLinking())
    return "";
  if (What.isAboutDeclarations())
    return Declarations.size() == Of.Declarations.size()
               ? ""
               : "no probe fits one of the declarations";
  if (!HasEvent)
    return "no probe fits: the operand is not written out in the project's "
           "source";
  if (Of.Related && !HasRelated)
    return What.Says == Property::Unordered ? "no probe fits the earlier call"
                                            : "no probe fits the allocation";
  if (What.Bound == Property::Variable && Declarations.empty())
    return "no probe fits the variable";
  if (What.InDeviceCode && Of.Launches.empty())
    return "no probe fits: no launch of this device code was found";
  if (Launches.size() < Of.Launches.size())
    return "no probe fits the launch";
  return "";
}

static void place(const Syntax &Tree, StringRef Unit, Placement &Next) {
  auto Try = [&](const Anchor &At, auto Find) {
    Placer Attempt(Tree, Next);
    if (At.Unit != Unit || !Find(Attempt))
      return false;
    Next.Of.What = Attempt.What;
    llvm::append_range(Next.Insertions, Attempt.Insertions);
    return true;
  };
  const Claim &Of = Next.Of;
  if (Of.What.isAboutLinking())
    return;
  if (!Next.HasEvent)
    Next.HasEvent = Try(Of.Event, [](Placer &P) { return P.event(); });
  if (!Next.HasRelated)
    Next.HasRelated = Try(Of.Related, [](Placer &P) { return P.related(); });
  if (!Of.What.SeesRelease)
    Try(Of.Release, [](Placer &P) { return P.release(); });
  for (const auto &[Index, At] : llvm::enumerate(Of.Launches))
    if (!Next.Launches.contains(Index) &&
        Try(At, [&](Placer &P) { return P.launch(At); }))
      Next.Launches.insert(Index);
  for (const auto &[Index, At] : llvm::enumerate(Of.Declarations)) {
    if (Next.Declarations.contains(Index))
      continue;
    // Two units may have one declaration from a header.
    if (Try(At, [&](Placer &P) { return P.declaration(At); })) {
      if (!Next.Declarations.empty() &&
          Of.Declarations[*Next.Declarations.begin()].Where == At.Where)
        Next.Insertions.pop_back();
      Next.Declarations.insert(Index);
    }
  }
}

std::set<std::string> placeProbes(const frontend::CompileJob &Unit,
                                  frontend::ParseOptions Options,
                                  ArrayRef<Placement *> Claims) {
  std::set<std::string> Included;
  // Code for the device alone is seen in a second pass.
  Options.Inspect = [&](ASTContext &Context) {
    const Syntax Tree(Context);
    Included.merge(Tree.projectFiles(Unit.SearchRoots));
    for (Placement *Next : Claims)
      place(Tree, Unit.File, *Next);
  };
  onDeepStack([&] { frontend::parse(Unit, Options); }).join();
  return Included;
}

} // namespace cuptr::validation
