#include "rules/core/Dispatcher.h"

#include "checker/engine/state/Dump.h"
#include "rules/core/Blame.h"
#include "rules/core/Claims.h"
#include "rules/core/FindingRecords.h"
#include "rules/core/Tensors.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using cuptr::engine::Activation;

namespace cuptr::rules {

static bool isSameCall(Site A, Site B) {
  return A.Stack == B.Stack && A.Where.Module == B.Where.Module &&
         A.Where.Id == B.Where.Id;
}

/// Whether At is this library call, or lies in the kernel that it launches.
static bool isPartOf(Site At, Site Call) {
  const Activation *Launch = launchOf(At);
  return Call.Where &&
         (isSameCall(At, Call) ||
          (Launch && isSameCall({Launch->Call, Launch->Caller}, Call)));
}

const engine::Step *Dispatcher::callToBlame(const Warning &Found, Aspect Judged,
                                            Site At) const {
  const engine::Step *Call =
      Judged == Aspect::Kind || Judged == Aspect::Lifetime
          ? mistakenCall(Found, Program.SummaryOf)
          : nullptr;
  return !Call && Packer && isPartOf(At, LatestPack) &&
                 Found.anchor().Stack == LatestPack.Stack
             ? &*Packer
             : Call;
}

/// A kernel uses a pointer many times over, and each use would be kept.
bool Dispatcher::repeatsLatest(const Bug &New) const {
  const Bug *Latest = Notes.empty() ? nullptr : std::get_if<Bug>(&Notes.back());
  return Latest && Latest->By == New.By &&
         Latest->Found.Traced.Base == New.Found.Traced.Base &&
         Latest->Path == New.Path &&
         Latest->Found.Result.Where == New.Found.Result.Where;
}

void Dispatcher::logVerdict(StringRef Rule, Site At, const Verdict &Given) {
  if (!Options.DumpVerdicts || Given.outcome() == Verdict::Unconcerned)
    return;
  std::string Outcome = Given.isBug() ? "bug" : "safe";
  if (Given.outcome() == Verdict::Undecided)
    Outcome = "undecided (" + toString(Given.loss()) + ")";
  log(formatv("{0}: from {1}: {2}: {3}\n", toString(inProject(At).Where),
              Entry->name(), Rule, Outcome));
}

template <typename Event> void Dispatcher::offer(const Event &Happened) {
  if constexpr (std::is_same_v<Event, KernelArgument>)
    Coverage.note(Happened, Happened.RuledOut || Program.Pointers.isDead(*Entry)
                                ? Entry
                                : nullptr);
  if constexpr (std::is_same_v<Event, Query>)
    if (Options.DumpVerdicts)
      log(formatv("{0}: query: {1}\n", toString(Happened.At.Where),
                  toString(Happened.Given.Address)));
  constexpr bool StartsCall =
      std::is_same_v<Event, SymbolUse> || std::is_same_v<Event, PackedLaunch>;
  if (StartsCall)
    erase_if(Malformed,
             [&](Site Call) { return isSameCall(Happened.At, Call); });
  if constexpr (std::is_same_v<Event, PackedLaunch>) {
    LatestPack = Happened.At;
    Packer = callWithPack(Happened);
  }
  // What such a call then copies or launches is not what the program meant.
  if (any_of(Malformed, [&](Site Call) { return isPartOf(Happened.At, Call); }))
    return;
  for (const RegisteredRule &Next : Rules) {
    Verdict Given = Next.Checker->check(Happened, {*Known, Options});
    const bool Fits = Given.isBug();
    if (!Fits && !Options.DumpVerdicts)
      continue;
    if (Fits && Known->restsOnLostFlag(Given.warning().Culprit))
      Given = Verdict::undecided(Cause::UncertainPath);
    if (Given.isBug()) {
      Warning &Found = Given.warning();
      Found.Result.Rule = Next.Name;
      Found.Result.Testable = claimOf(Happened, Found, Options);
      speakOfTensors(Found);
      if (const engine::Step *Call =
              callToBlame(Found, Next.Judges, Happened.At))
        Found.moveTo(*Call);
      if (Found.Plays != Role::Placement) {
        Found.assuming(Known->assumptions(Known->path()));
        if (Next.Judges == Aspect::Kind && !std::is_same_v<Event, Release>)
          Found.Plays = Role::Use;
      }
      if (Bug New{std::move(Found), &Next, Happened.At, Known->path()};
          !repeatsLatest(New))
        Notes.emplace_back(std::move(New));
    } else {
      logVerdict(Next.Name, Happened.At, Given);
    }
    if (Fits && StartsCall)
      Malformed.push_back(Happened.At);
    if (Fits)
      return;
  }
}

#define NOTICE(Event)                                                          \
  void Dispatcher::notice(const Event &Happened) { offer(Happened); }
CUPTR_EVENTS(NOTICE)
#undef NOTICE

void Dispatcher::rollBack(size_t Mark) {
  while (Notes.size() > Mark)
    Notes.pop_back();
}

/// A number for each allocation that the bug is about.
std::vector<uint64_t> Dispatcher::mistakesOf(const Bug &Reported) const {
  const Pointer &Culprit = Reported.Found.Culprit;
  std::vector<uint64_t> Mistakes;
  for (const Target &T : Culprit.Targets) {
    if (!T.Base || (T.isAbsent() && !Culprit.absent()))
      continue;
    const Region &R = *T.Base;
    SmallString<256> Key;
    raw_svector_ostream OS(Key);
    OS << static_cast<int>(Reported.By->Judges) << R.Name << ' ';
    OS << keyOf(R.Origin.Where);
    if (const engine::Step *Load = R.Inferred ? inferenceOf(T) : nullptr) {
      // One allocator serves many members, so the one that was read counts.
      OS << Load->Name << ' ' << Reported.Found.Result.Function;
    } else if (R.Memory != Space::Shadow) {
      // Several programs may have their `main` from one header.
      OS << keyOf(Entry->where())
         << (Entry == Program.Whole.Main ? Entry->In->Module->Path : "");
      for (const Activation *Frame = R.Origin.Stack; Frame;
           Frame = Frame->Caller)
        OS << keyOf(Frame->Call);
      if (R.Name.empty())
        OS << R.Id;
    }
    Mistakes.push_back(xxh3_64bits(Key));
  }
  if (const std::string &Cause = Reported.Found.Cause; !Cause.empty())
    Mistakes.push_back(xxh3_64bits(Reported.By->Name.str() + Cause));
  return Mistakes;
}

/// Only the first finding of a cause is shown, so it names the other lines.
void Dispatcher::noteRepeats() {
  constexpr unsigned Named = 4;
  std::map<std::pair<const void *, StringRef>, std::pair<Warning *, unsigned>>
      First;
  for (auto &Note : Notes)
    if (Bug *Next = std::get_if<Bug>(&Note);
        Next && !Next->Found.Cause.empty()) {
      auto &[Earliest, Count] = First[{Next->By, Next->Found.Cause}];
      if (!Earliest)
        Earliest = &Next->Found;
      else if (Count < Named)
        Count += Earliest->noteRepeat(Next->Found);
    }
}

void Dispatcher::endRun() {
  Counted = std::exchange(Coverage, {}).list();
  noteRepeats();
  // A mistake is shown where it first does harm. If that differs from path to
  // path, the choice must not depend on which of them is written first.
  std::vector<std::pair<Candidate, engine::Guard>> First, Later;
  std::map<uint64_t, SmallVector<engine::Guard, 1>> FirstPaths;
  StringSet<> Logged;
  for (size_t Index = 0; Index < Notes.size(); ++Index) {
    if (const auto *Line = std::get_if<std::string>(&Notes[Index])) {
      if (Logged.insert(*Line).second)
        Log += *Line;
      continue;
    }
    Bug &Next = std::get<Bug>(Notes[Index]);
    Warning &Found = Next.Found;
    if (any_of(Found.Culprit.Targets, [&](const Target &T) {
          return !T.Released && Known->isUsedOtherwise(T);
        })) {
      logVerdict(Next.By->Name, Next.At,
                 Verdict::undecided(Cause::UncertainPath));
      continue;
    }
    Found.Result.Mistakes = mistakesOf(Next);
    const engine::Guard Path = Next.Path;
    bool IsFirst = true;
    for (const uint64_t Mistake : Found.Result.Mistakes)
      IsFirst &= none_of(FirstPaths[Mistake], [&](engine::Guard Earlier) {
        return Known->mayCoincide(Earlier, Path);
      });
    for (const uint64_t Mistake : Found.Result.Mistakes)
      if (IsFirst)
        FirstPaths[Mistake].push_back(Path);
    (IsFirst ? First : Later)
        .emplace_back(Candidate{std::move(Found.Result), Found.Origin,
                                Found.Caller, Found.Plays, Found.Holder.str()},
                      Path);
    logVerdict(Next.By->Name, Next.At, std::move(Found));
  }
  Notes.clear();
  stable_sort(First, [&](const auto &A, const auto &B) {
    const Finding &X = A.first.Result, &Y = B.first.Result;
    return X.Rule != Y.Rule         ? X.Rule < Y.Rule
           : X.Message != Y.Message ? X.Message < Y.Message
                                    : Known->precedes(A.second, B.second);
  });
  for (auto &[Found, Path] :
       concat<std::pair<Candidate, engine::Guard>>(First, Later))
    Kept.push_back(std::move(Found));
}

static void fields(auto &IO, wire::Is<Candidate> auto &C) {
  IO(C.Result, C.Origin, C.Caller, C.Plays, C.Holder);
}

std::string Dispatcher::save() const {
  return wire::encode(Kept, Counted, Log);
}

void Dispatcher::restore(StringRef Saved) {
  wire::decode(Saved, Kept, Counted, Log);
}

void Dispatcher::commit() {
  Results.Findings.addRun(std::move(Kept));
  std::ranges::move(Counted, std::back_inserter(Results.Coverage));
  Results.Log += Log;
}

} // namespace cuptr::rules
