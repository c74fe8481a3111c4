// Follows a program from one entry point as it would run: through calls, into
// kernels at each launch, and back.
#pragma once

#include "checker/engine/exec/Events.h"
#include "checker/engine/program/Origins.h"
#include "checker/engine/program/Routine.h"
#include "checker/engine/state/Memory.h"

#include "llvm/ADT/BitVector.h"
#include <map>

namespace cuptr::engine {

/// An argument: a scalar, or the address of an object.
struct Actual {
  const Value *Held = Values::opaque();
  TypeRef Type;
  SourceRef Where;
  int64_t Extent = ToEnd; ///< How much of its pointee the callee may touch.
  bool Defaulted = false;
};

struct Call {
  SourceRef Where;
  llvm::SmallVector<Actual, 6> Arguments;
  TypeRef ResultType;
  const Value *ResultAddress = nullptr;
  const Origin *ResultOrigin = nullptr;
};

struct Geometry {
  std::array<const Value *, 3> Grid{}, Block{}; ///< Null where unknown.
};

/// The blocks that have run, in any context.
using Coverage = llvm::DenseMap<const Body *, llvm::BitVector>;

class Interpreter final : public Facts {
public:
  Interpreter(const Program &Whole, const Origins &Inferred, Observer &Rules)
      : Whole(Whole), Rules(Rules), Mem(Make), Inferred(Inferred) {}

  /// Runs Entry with unknown arguments. Returns the functions, it or kernels,
  /// whose analysis a budget cut short.
  std::vector<const Entity *> run(const Entity &Entry);
  /// Loops get their widened pass alone, as they do once steps are short.
  bool Frugal = false;
  Coverage Covered;

  // What models build on.
  const Program &Whole;
  Observer &Rules;
  Values Make;
  Memory Mem;
  /// Work is being recorded into a graph, and runs later.
  bool Recording = false;
  /// Regions from this id on were allocated on the current device.
  unsigned DeviceSince = 0;
  std::deque<KernelSignature> Signatures;

  Side side() const { return Stack ? Stack->Runs : Side::Host; }
  Site here(SourceRef Where) const { return {Where, Stack}; }
  bool inWidenedLoop() const { return WidenedLoops > 0; }
  const Value *pageableAccess();
  template <typename Event> bool notify(const State &S, const Event &Happened) {
    EventPath = S.Path;
    return Rules.notice(Happened);
  }
  void access(const State &S, const Access &Event);
  void noteUse(const Pointer &Used);
  /// Runs Body once for each alternative of V, and merges the outcomes.
  const Value *
  split(State &S, const Value *V,
        llvm::function_ref<const Value *(State &, const Alternative &)> Body);

  // Calls.cpp
  const Value *call(State &S, const Entity &Callee, const Call &Details);
  const Value *callThrough(State &S, const Value *Callee, const Call &Details);
  const Value *callVirtual(State &S, const Entity &Method, llvm::StringRef Key,
                           Call Details);
  const Value *callLibrary(State &S, const Entity &Callee, const Call &Details);
  const Value *unknownResult(State &S, const Call &Details);
  /// Library code may run Function at any time.
  void distrustEffectsOf(State &S, const Entity &Function);
  void handOver(State &S, const Actual &Given);

  // Launches.cpp
  /// Parameters past the last argument are unknown, as for a library's functor.
  void launch(State &S, const Entity &Kernel, const Geometry &Shape,
              const Call &Details);
  void launchThrough(State &S, const Value *Kernel, const Geometry &Shape,
                     const Call &Details);
  void launchUnseen(State &S, llvm::StringRef Name, const Call &Details,
                    bool Dereferences);
  std::array<const Value *, 3> readDim3(State &S, const Value *Address);

  // Globals.cpp
  Region *regionOf(const Entity &Global, Side For);

  // Facts.cpp
  std::optional<Misalignment> misalignment(const Target &T,
                                           uint32_t Align) override;
  bool addressWasTested(const Target &T) override;
  bool layoutMayMisalign(const Region &Shared, uint32_t Align) override;
  std::optional<Overflow> overflow(const Target &T, const Poly *Bytes) override;
  bool mayBePositive(const Poly *Number) override;
  bool isUnconditional() override;
  bool mayHavePageableAccess() override;
  bool restsOnLostFlag(const Pointer &Culprit) override;
  void markReported(const Pointer &Culprit) override;
  bool isUsedOtherwise(const Region &Memory, Guard When) override;

private:
  /// The states that wait at blocks; the function's exit comes after them all.
  using Waiting = std::map<uint32_t, State>;
  struct ActiveLoop {
    uint32_t First = ir::None, Last = ir::None;
    const Symbol *Counter = nullptr; ///< In a widened pass.
  };
  struct Frame {
    const Routine &Code;
    const ir::Module *Module;
    llvm::ArrayRef<const Value *> Arguments;
    const Value *ResultAddress;
    std::vector<const Value *> Registers;
    Waiting Pending;
    ActiveLoop Loop;

    uint32_t exit() const { return Code.Blocks.size(); }
    SourceRef at(ir::LocId Id) const { return {Module, Id}; }
    TypeRef type(ir::TypeId Id) const { return {Module, Id}; }
    ir::Reg registerOf(const ir::Instr &I) const {
      return &I - Code.Code.data();
    }
  };
  /// What all threads of the running kernel share.
  struct Grid {
    const Activation *Launch = nullptr;
    std::array<std::array<const Value *, 3>, 4> Builtins{};
    llvm::MapVector<const Entity *, Region *> Shared;
    Guard Path = Always;
  };
  class Widening;

  // Interpreter.cpp
  const Routine &routineOf(const Body &Code);
  const Value *invoke(State &S, const Body &Callee, Activation Entered,
                      llvm::ArrayRef<const Value *> Arguments,
                      const Value *ResultAddress);
  void runBlocks(Frame &F);
  void runBlock(Frame &F, uint32_t Block, State S);
  void branch(Frame &F, State S, const ir::Instr &I);
  void leave(Frame &F, State S, const ir::Instr &I);
  void arrive(Waiting &At, uint32_t Block, State S);
  bool isExhausted() const { return Steps > HardLimit; }

  // Instructions.cpp
  const Value *execute(Frame &F, State &S, const ir::Instr &I);
  const Value *begin(Frame &F, State &S, uint32_t Local);
  void end(State &S, const Value *Address);
  const Value *absentPointer(const void *Key, Space Kind, llvm::StringRef Name,
                             SourceRef Where);
  Pointer dereference(Frame &F, State &S, const ir::Instr &I, ir::Reg Address,
                      uint32_t Align, bool Writes);
  const Value *inferredPointer(const Origin *Known);
  Call describeCall(Frame &F, const ir::Instr &I);

  // Facts.cpp
  bool isTakenBySomeThread(Guard When);

  // Arithmetic.cpp
  const Value *concrete(const Value *V, TypeRef Type);
  const Value *convert(const State &S, const Value *V, TypeRef To);
  const Value *binary(const State &S, ir::BinaryOp Op, const Value *A,
                      const Value *B, TypeRef Type);
  Guard compare(ir::Predicate Test, const Value *A, const Value *B,
                TypeRef Type);

  // Loops.cpp
  void runLoop(Frame &F, uint32_t First);
  std::optional<State> iterate(Frame &F, Waiting &Exits);
  /// Before is the state an iteration earlier than After, if there was one.
  void runWidened(Frame &F, const State *Before, const State &After,
                  unsigned FirstSymbol, Waiting &Exits);

  // Calls.cpp
  bool shouldFollow(const State &S, const Entity &Callee, const Call &Details);
  const Value *follow(State &S, const Entity &Callee, const Call &Details);
  const Value *callUnknown(State &S, const Entity *Skipped,
                           const Call &Details);

  // Launches.cpp
  void runThreads(State &S, const Entity &Kernel, const Geometry &Shape,
                  const Call *Details);
  const Value *passToKernel(State &S, const Actual &Given, Step Move);

  // Globals.cpp
  void initialize(Region &R, const Entity &Global, Side For);
  void runDynamicInitializers(State &S);
  void disturbGlobals(State &S, bool Everything);
  void disturbGlobalsOf(State &S, const Entity &Function);
  llvm::SmallVector<const Value *, 8> unknownArguments(const Entity &Function);

  const Origins &Inferred;
  llvm::DenseMap<const Body *, std::unique_ptr<Routine>> Routines;
  const Activation *Stack = nullptr;
  unsigned Depth = 0;
  Grid *Threads = nullptr;
  bool FromMain = false;
  Guard EventPath = Always;

  // Budgets count steps, so that results do not depend on the machine.
  uint64_t Steps = 0, SoftLimit = 0, HardLimit = 0;
  llvm::DenseMap<const Entity *, uint64_t> Spent;
  std::vector<const Entity *> CutShort;

  /// Counts what makes a loop worth unrolling: library calls, stored pointers.
  uint64_t Effects = 0;
  unsigned IterationSince = 0; ///< The first symbol of the current iteration.
  unsigned WidenedLoops = 0;
  /// The first symbol of the outermost loop that is being unrolled.
  unsigned UnrolledSince = ~0U;

  llvm::MapVector<std::pair<const Entity *, uint8_t>, Region *> Globals;
  bool GlobalsDisturbed = false, AllGlobalsDisturbed = false;
  llvm::DenseMap<std::pair<const void *, uint8_t>, const Value *> Constants;
  const Value *PageableAccess = nullptr;
  std::vector<std::pair<const Region *, Guard>> DoubtfulUses;
};

} // namespace cuptr::engine
