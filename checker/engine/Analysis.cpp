#include "checker/engine/Analysis.h"

#include "checker/engine/Interpreter.h"

using namespace llvm;
using cuptr::ir::Op;

namespace cuptr::engine {

/// How many instances of one template have their loops unrolled.
constexpr unsigned ThoroughInstances = 4;

/// The side to run Function on by itself, if that can show anything.
static std::optional<Side> entrySide(const Entity &Function,
                                     const Origins &Inferred) {
  if (Function->Library || Function->Kind != ir::SymbolKind::Function)
    return std::nullopt;
  if (Function->Runs == ir::Target::Kernel ||
      Function->Runs == ir::Target::Device)
    return Side::Device;
  // Only a caller can tell on which side other `__host__ __device__` code runs.
  if (Function->Runs == ir::Target::Both)
    return any_of(Function.Callees,
                  [](const Entity *Callee) {
                    return Callee->TouchesCuda && Callee->Api &&
                           (*Callee)->Runs == ir::Target::Host;
                  })
               ? std::optional(Side::Host)
               : std::nullopt;
  return Function.TouchesCuda || Inferred.loadsCudaMemory(Function)
             ? std::optional(Side::Host)
             : std::nullopt;
}

/// Blocks that only give up, as error checks do, are not worth another run.
static bool hasUnreachedCode(const Body &Code, const Coverage &Covered) {
  auto Seen = Covered.find(&Code);
  if (Seen == Covered.end())
    return true;
  const ir::Function &F = *Code.Code;
  for (auto [Block, Start] : enumerate(F.Blocks)) {
    if (Seen->second.test(Block))
      continue;
    bool Matters = false;
    ir::Reg Index = Start;
    for (; !F.Code[Index].endsBlock(); ++Index) {
      const ir::Instr &I = F.Code[Index];
      const Entity *Callee = I.Kind == Op::Call && I.Ref != ir::None
                                 ? Code.In->Entities[I.Ref]
                                 : nullptr;
      Matters |=
          I.Kind == Op::Launch || I.Kind == Op::Store ||
          (I.Kind == Op::Cast && I.Align > 1) ||
          (Callee &&
           (Callee->HostBody ||
            (Callee->Api && (Callee->TouchesCuda || Callee->Api->Release))));
    }
    if (Matters && F.Code[Index].Kind != Op::Stop)
      return true;
  }
  return false;
}

std::vector<std::string> analyze(const Program &Whole, Observer &Rules) {
  const Origins Inferred(Whole);
  DenseMap<std::pair<StringRef, uint32_t>, unsigned> Instances;
  Coverage Covered;
  SetVector<const Entity *> CutShort;
  auto Run = [&](const Entity &Entry) {
    // A kernel that was too much for one launch gets the budget of a whole run.
    CutShort.remove(&Entry);
    Interpreter Next(Whole, Inferred, Rules, Covered);
    if (const SourceRef Where = Entry.where())
      Next.Frugal =
          ++Instances[{Where.Module->Files[Where->File].Path, Where->Offset}] >
          ThoroughInstances;
    CutShort.insert_range(Next.run(Entry));
  };
  if (Whole.Main)
    Run(*Whole.Main);
  for (const Entity *Function : Whole.TopDown) {
    const std::optional<Side> Runs = entrySide(*Function, Inferred);
    const Body *Code = Runs ? Function->body(*Runs) : nullptr;
    if (Code && Function != Whole.Main &&
        (CutShort.contains(Function) || hasUnreachedCode(*Code, Covered)))
      Run(*Function);
  }
  std::vector<std::string> Reasons(Whole.Units.size());
  for (const Entity *Function : CutShort)
    Reasons[Function->In->Position] =
        ("the analysis of '" + Function->name() + "' ran out of steps").str();
  return Reasons;
}

} // namespace cuptr::engine
