#include "rules/core/Warning.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace cuptr::engine;

namespace cuptr::rules {

/// Long histories keep their two ends.
constexpr size_t MaxSteps = 24;
constexpr const char *InThisStatement = "in this statement";

Location locate(SourceRef Where) {
  if (!Where)
    return {};
  return {Where.Module->Files[Where->File].Path, Where->Line, Where->Column,
          Where->Offset, Where->Length};
}

std::string keyOf(SourceRef Where) {
  const Location Place = locate(Where);
  return formatv("{0}:{1} ", Place.File, Place.Offset);
}

Site inProject(Site At) {
  while (!At.Where.isInProject() && At.Stack)
    At = {At.Stack->Call, At.Stack->Caller};
  return At;
}

Place placeOf(Site Event, const Operand &Given) {
  return {{Given.Where ? Given.Where : Event.Where, Event.Stack}, Event.Where};
}

const Activation *launchOf(Site At) {
  const Activation *Frame = At.Stack;
  while (Frame && !Frame->IsLaunch)
    Frame = Frame->Caller;
  return Frame;
}

static const Step *launchStep(Site Event, const Target &T) {
  const Activation *Launch = launchOf(Event);
  for (const Step *Move = T.History; Move && Launch; Move = Move->Previous)
    if (Move->Kind == Step::Launched)
      return Move->At.Stack == Launch->Caller &&
                     Move->Name == Launch->Function->name()
                 ? Move
                 : nullptr;
  return nullptr;
}

Place handOverOf(Site Event, const Operand &Given, const Target &T) {
  const Activation *Launch = launchOf(Event);
  if (!Launch || !Launch->Call)
    return placeOf(Event, Given);
  const Step *Move = launchStep(Event, T);
  return {Move ? Move->At : Site{Launch->Call, Launch->Caller}, Launch->Call};
}

bool isOwnPointer(const Target &T, Site Event) {
  for (const Step *Move = T.History; Move && Event.Stack; Move = Move->Previous)
    if (Move->Kind == Step::Passed && Move->At.Stack == Event.Stack->Caller)
      return false;
  return true;
}

std::string inQuotes(StringRef Name) {
  Name.consume_front("operator ");
  return ("'" + Name + "'").str();
}

std::string describe(const Region &R) {
  switch (R.Kind) {
  case Region::Variable:
    return "local variable " + quoted(R.Name);
  case Region::Temporary:
    return "a temporary";
  case Region::Literal:
    return "a string literal";
  case Region::Global:
    switch (R.Memory == Space::Code ? ir::Storage::Host
                                    : (*R.Declared)->Lives) {
    case ir::Storage::Host:
      return (R.Memory == Space::Code ? "function " : "variable ") +
             quoted(R.Name);
    case ir::Storage::Device:
      return "__device__ variable " + quoted(R.Name);
    case ir::Storage::Constant:
      return "__constant__ variable " + quoted(R.Name);
    case ir::Storage::Managed:
      return "__managed__ variable " + quoted(R.Name);
    default:
      return "__shared__ variable " + quoted(R.Name);
    }
  default:
    if (R.Inferred && R.Inferred->IsVariable)
      return R.Name.empty() ? "a temporary or a literal"
                            : "variable " + quoted(R.Name);
    return R.Name.empty() ? "memory" : "memory from " + quoted(R.Name);
  }
}

std::string actorOf(Site At, StringRef Api) {
  if (const Activation *Launch = launchOf(At))
    return (*Launch->Function)->Runs == ir::ExecutionSpace::Kernel
               ? "kernel " + quoted(Launch->Function->name())
               : "device code";
  if (Api.empty())
    return "host code";
  return Api.contains(' ') && !Api.contains("operator") ? Api.str()
                                                        : quoted(Api);
}

std::string actorOf(const Access &Event) {
  return actorOf(Event.At, Event.Api);
}

std::string routeOf(Site Event, const Target &T) {
  const Step *Move = launchStep(Event, T);
  if (!Move || Move->Detail.empty() || Move->Detail[0] == '.')
    return "";
  StringRef Path = Move->Detail;
  if (Path.consume_front("this."))
    return " through " + quoted(Path);
  return (Path.contains('.') ? " through " : " through parameter ") +
         quoted(Path);
}

std::string parametersOf(const ir::Symbol &Function, const ir::Module &M) {
  SmallVector<StringRef> Types;
  for (const ir::Parameter &P : Function.Parameters)
    Types.push_back(P.Type == ir::None ? StringRef() : M.Types[P.Type].Name);
  return "(" + join(Types, ", ") + ")";
}

static Overload overloadOf(const Entity &Function) {
  const SourceRef Where = Function.where();
  if (!Where)
    return {};
  const ir::Module &M = *Where.Module;
  Overload Result{parametersOf(*Function.Declaration, M)};
  // A template's instances share a place, and count as one function.
  for (const ir::Symbol &Other : M.Symbols)
    if (Other.Qualified == Function->Qualified && Other.Loc != ir::None &&
        locate({&M, Other.Loc}) != locate(Where))
      Result.Others.push_back(parametersOf(Other, M));
  return Result;
}

void Warning::standAt(Place Where) {
  Anchor = inProject(Where.At);
  Result.Spelled = {};
  Result.MacroUses.clear();
  Result.Where = locate(Anchor.Where);
  for (SourceRef Inner = Anchor.Where;
       Inner && (Inner.Id = Inner->Spelled) != ir::None;)
    (Result.Spelled.File.empty() ? Result.Spelled
                                 : Result.MacroUses.emplace_back()) =
        locate(Inner);
  Result.Statement =
      Where.Statement.isInProject() ? locate(Where.Statement) : Result.Where;
  if (Anchor.Stack) {
    Result.Function = Anchor.Stack->Function->name();
    Result.Signature = overloadOf(*Anchor.Stack->Function);
    Caller = locate(Anchor.Stack->Call);
  }
}

Warning::Warning(Place Where, std::string Message) {
  standAt(Where);
  Result.Message = std::move(Message);
}

void Warning::moveTo(const Step &Passed) {
  const Activation *Callee = Anchor.Stack;
  while (Callee->Caller != Passed.At.Stack)
    Callee = Callee->Caller;
  Result.Inside = {Result.Where, Result.Statement, Result.Function};
  const Note Use{Result.Where, quoted(Result.Function) + " uses it here",
                 Anchor.side() == Side::Device};
  standAt({Passed.At, Callee->Call});
  Result.Message =
      formatv("in this call of {0}, {1}", quoted(Passed.Name), Result.Message);
  Result.Fix = {};
  // The advice, which comes last, goes along.
  std::vector<Note> &Notes = Result.Notes;
  erase_if(Notes, [&](const Note &N) {
    return N.Where == Result.Where || N.Message == InThisStatement;
  });
  const bool HasAdvice = !Notes.empty() && Notes.back().Where == Use.Where;
  if (HasAdvice)
    Notes.back().Where = Result.Where;
  const auto OnDevice =
      Use.OnDevice ? Notes.end()
                   : find_if(Notes, [](const Note &N) { return N.OnDevice; });
  Notes.insert(std::min(OnDevice, Notes.end() - HasAdvice), Use);
}

void Warning::assuming(ArrayRef<Assumption> Conditions) {
  std::vector<Note> &Notes = Result.Notes;
  ptrdiff_t Earliest = !Notes.empty();
  for (const auto &[At, Holds] : Conditions) {
    const Location Where = locate(At.Where);
    // It goes after the origin, and the steps that lead down to it in its file.
    auto Next = Notes.begin() + Earliest;
    while (Next != Notes.end() && !Next->OnDevice &&
           Next->Where != Result.Where && Next->Where.File == Where.File &&
           Next->Where.Line <= Where.Line &&
           Next[-1].Where.Line <= Next->Where.Line)
      ++Next;
    Earliest = Next - Notes.begin() + 1;
    Notes.insert(Next, {Where, Holds ? "assuming that this is true"
                                     : "assuming that this is false"});
  }
}

bool Warning::noteRepeat(const Warning &Other) {
  if (hasNoteOn(Other.Result.Where))
    return false;
  Result.Notes.insert(Result.Notes.end() - 1,
                      {Other.Result.Where, "the same mistake shows here too",
                       Other.Anchor.side() == Side::Device});
  return true;
}

bool Warning::hasNoteOn(const Location &Where) const {
  auto SameLine = [&](const Location &Other) {
    return Other.Line == Where.Line && Other.File == Where.File;
  };
  return SameLine(Result.Where) ||
         any_of(Result.Notes, [&](const Note &N) { return SameLine(N.Where); });
}

bool Warning::insertNote(size_t Position, Site At, std::string Message) {
  At = inProject(At);
  const Location Where = locate(At.Where);
  if (!At.Where.isInProject() || any_of(Result.Notes, [&](const Note &N) {
        return N.Where == Where && N.Message == Message;
      }))
    return false;
  const auto Offset = static_cast<ptrdiff_t>(Position);
  Stacks.resize(Result.Notes.size());
  Stacks.insert(Stacks.begin() + Offset, At.Stack);
  Result.Notes.insert(Result.Notes.begin() + Offset,
                      {Where, std::move(Message), At.side() == Side::Device});
  return true;
}

Warning &&Warning::note(Site At, std::string Message) {
  insertNote(Result.Notes.size(), At, std::move(Message));
  return std::move(*this);
}

Warning &&Warning::advise(std::string Message) {
  Result.Notes.push_back(
      {Result.Where, std::move(Message), Anchor.side() == Side::Device});
  return std::move(*this);
}

Warning &&Warning::repair(Repair::Edit Kind, SourceRef Where, StringRef From,
                          StringRef To) {
  // A macro's body serves other uses too.
  if (Kind != Repair::None && Where.isInProject() && Where->Spelled == ir::None)
    Result.Fix = {Kind, locate(Where), From.str(), To.str()};
  return std::move(*this);
}

bool isWithin(const Activation *Inner, const Activation *Frame) {
  while (Inner && Inner != Frame)
    Inner = Inner->Caller;
  return Inner;
}

/// Notes the calls that lead to Inner but not to Except, each before the steps
/// that happen within it. The origin stays the first note.
void Warning::noteCalls(Site Inner, Site Except) {
  SmallVector<const Activation *, 8> Calls;
  for (const Activation *Frame = Inner.Stack; Frame; Frame = Frame->Caller)
    if (!isWithin(Except.Stack, Frame))
      Calls.push_back(Frame);
  Stacks.resize(Result.Notes.size());
  size_t Earliest = std::min<size_t>(1, Stacks.size());
  for (const Activation *Frame : reverse(Calls)) {
    if (!Frame->Call.isInProject() || (*Frame->Function)->Library ||
        hasNoteOn(locate(Frame->Call)))
      continue;
    const size_t FirstWithin =
        find_if(Stacks, [&](auto *Stack) { return isWithin(Stack, Frame); }) -
        Stacks.begin();
    Earliest = std::max(Earliest, FirstWithin);
    Earliest +=
        insertNote(Earliest, {Frame->Call, Frame->Caller},
                   formatv("{0} is {1} here", quoted(Frame->Function->name()),
                           Frame->IsLaunch ? "launched" : "called"));
  }
}

static std::string originOf(const Region &R) {
  const std::string Name = quoted(R.Name);
  switch (R.Memory) {
  case Space::Null:
    return R.Kind == Region::Literal ? "the null pointer comes from here"
           : R.Name.empty()
               ? "the pointer is in memory that starts here as zero"
               : Name + " is null at first";
  case Space::Unset:
    return R.Name.empty()
               ? "the pointer is in memory that is allocated here, and not set"
               : Name + " is declared here without a value";
  case Space::Code:
  case Space::VTable:
    return "";
  default:
    break;
  }
  if (R.Kind == Region::Variable || R.Kind == Region::Global ||
      (R.Inferred && R.Inferred->IsVariable))
    return describe(R) + " is declared here" +
           (R.Memory == Space::Pageable ? ", in host memory" : "");
  if (R.Kind == Region::Temporary)
    return "the temporary is created here";
  if (R.Kind == Region::Literal)
    return "the string literal lies in host memory";
  if (R.Name.empty())
    return "";
  const char *const Where = R.Memory == Space::Pageable ? " on the host"
                            : R.Memory == Space::Device ? " on the device"
                            : R.Memory == Space::Pinned
                                ? " as pinned host memory"
                            : R.Memory == Space::Managed ? " as managed memory"
                                                         : "";
  return formatv("allocated{0} by {1}{2}", Where, Name,
                 R.Inferred ? ", here or in a place like it" : "");
}

static std::string wordsFor(const Step &Move, const Region *R) {
  const std::string Name = quoted(Move.Name);
  const char *const Where = Move.At.side() == Side::Host ? "host" : "device";
  switch (Move.Kind) {
  case Step::Named:
    if (R && R->Memory == Space::VTable)
      return formatv("the {0} is constructed on the {1} here", Name, Where);
    if (R && R->Memory == Space::Code)
      return formatv("the address of {0} is taken on the {1} here", Name,
                     Where);
    return formatv("in host code, {0} names the host's shadow of it", Name);
  case Step::Passed:
    return Move.Detail == "this" ? "passed to " + Name + " as its object"
           : Move.Detail.empty()
               ? "passed to " + Name
               : "passed to " + Name + " as " + quoted(Move.Detail);
  case Step::Defaulted:
    return formatv("the default argument for {0} of {1} supplies it",
                   quoted(Move.Detail), Name);
  case Step::Returned:
    return "returned by " + Name;
  case Step::Launched:
    return Move.Detail.empty() ? "passed to " + Name + " on the device"
                               : "passed to " + Name + " on the device, as " +
                                     quoted(Move.Detail);
  case Step::Copied:
    return "the pointer itself is copied by " + Name +
           ", and not what it points to";
  case Step::Inferred:
    if (Move.Name.empty())
      return "";
    return "read here from " + Name +
           (!Move.Detail.empty()
                ? ", whose kind of memory goes with " + quoted(Move.Detail)
            : R && R->Inferred && R->Inferred->OwnOrSupplied
                ? ", which holds that or what a caller supplies"
                : ", which never holds another kind of memory");
  case Step::FromTensor:
    return formatv("the pointer is taken from {0} here",
                   Move.Name.empty() ? "a tensor" : "tensor " + Name);
  case Step::Cast:
    return formatv("cast to {0}, which needs {1}-byte alignment", Name,
                   Move.Align);
  }
  return "";
}

Warning &&Warning::trace(const Pointer &Bad, const Target &T, Site Event) {
  Culprit = Bad;
  Traced = T;
  if (const Step *Load = inferenceOf(T); Load && Holder.empty())
    Holder = Load->Name;
  const Region *R = T.Base;
  if (R && R->Origin.Where) {
    Origin = locate(inProject(R->Origin).Where);
    if (std::string Words = originOf(*R); !Words.empty())
      note(R->Origin, std::move(Words));
  }
  SmallVector<const Step *, 8> Moves;
  for (const Step *Move = T.History; Move; Move = Move->Previous)
    Moves.push_back(Move);
  if (Moves.size() > MaxSteps)
    Moves.erase(Moves.begin() + MaxSteps / 2, Moves.end() - MaxSteps / 2);
  for (const Step *Move : reverse(Moves)) {
    // Of the casts, only those that a misaligned access relies on are news.
    const bool IsNews = Move->Kind != Step::Cast ||
                        Move->At.side() == Side::Device || Move->Previous ||
                        !R || T.Address != R->Address->Alone;
    if (std::string Words = wordsFor(*Move, R);
        IsNews && !Words.empty() && locate(Move->At.Where) != Result.Where)
      note(Move->At, std::move(Words));
  }
  const Site Start = R && R->Origin.Stack ? R->Origin
                     : Moves.empty()      ? Site()
                                          : Moves.back()->At;
  if (R && R->Kind == Region::Allocated)
    noteCalls(Start, Event);
  noteCalls(Event, R && (R->Inferred ||
                         (R->Kind == Region::Global && R->Memory < Space::Code))
                       ? Site()
                       : Start);
  if (!hasNoteOn(Result.Statement))
    Result.Notes.push_back(
        {Result.Statement, InThisStatement, Anchor.side() == Side::Device});
  return std::move(*this);
}

Warning &&Warning::released(const Target &T, Site Event) {
  const Liveness &Life = T.Now->Life;
  noteCalls(Life.Release, Event);
  return note(Life.Release, "released here by " + quoted(Life.Releaser));
}

Warning &&Warning::accessed(const Access &Event) {
  if (locate(inProject(placeOf(Event.At, Event.Through).At).Where) ==
      Result.Where)
    return std::move(*this);
  return note(Event.At,
              formatv("{0} on the {1} here", Event.Writes ? "written" : "read",
                      Event.By == Side::Host ? "host" : "device"));
}

} // namespace cuptr::rules
