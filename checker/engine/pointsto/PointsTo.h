// A whole-program points-to analysis, which ignores the order of statements.
// It tells the interpreter what a pointer may be where the path does not: in a
// function with no caller in sight, or after a call that was not followed.
#pragma once

#include "checker/engine/pointsto/Variants.h"

#include "llvm/ADT/StringSet.h"

namespace cuptr::engine {

/// A function's code under one chain of calls, or under all of them.
struct Clone {
  const Body *Code = nullptr;
  /// It serves all the calls that get no clone of their own.
  bool IsShared = false;
  /// Each is sorted by register.
  std::vector<std::pair<ir::Reg, const Pointees *>> Pointers;
  std::vector<std::pair<ir::Reg, const Clone *>> Callees;
  /// Of the allocations and stores whose memory is closed to one side.
  std::vector<std::pair<ir::Reg, Destiny>> Destinies;

  /// Of a parameter, a load, a call or a launch's argument. Else null.
  const Pointees *pointeesOf(ir::Reg Value) const;
  /// The clone that a call runs, if there is just one.
  const Clone *calleeOf(ir::Reg Call) const;
  Destiny destinyOf(ir::Reg Instruction) const;
};

/// The functions that a virtual or indirect call, or launch, may run.
struct CallTargets {
  llvm::SmallSetVector<const Entity *, 2> Functions;
  /// There may be others, which were not read.
  bool Open = false;
};

namespace pointsto {
class Builder;
} // namespace pointsto

class PointsTo {
public:
  explicit PointsTo(const Program &Whole);
  PointsTo(const PointsTo &) = delete;

  /// Code under all of its calls. Null if nothing is known of it.
  const Clone *cloneOf(const Body &Code, Side Runs) const {
    return Merged.lookup({&Code, static_cast<uint8_t>(Runs)});
  }
  /// Null if nothing is known.
  const CallTargets *targetsOf(const Body &Code, ir::Reg Call) const;
  /// What Function calls through pointers, virtual tables and libraries.
  llvm::ArrayRef<const Entity *> hiddenCalleesOf(const Entity &Function) const;
  /// Whether Function handles a pointer that only CUDA's allocators supply.
  bool seesCudaMemory(const Entity &Function) const {
    return SeeingCudaMemory.contains(&Function);
  }
  /// Whether no code leads to Function from `main`, or from a library's own
  /// files.
  bool isDead(const Entity &Function) const { return Dead.contains(&Function); }
  /// Whether code that we cannot see may call Function.
  bool hasUnseenCallers(const Entity &Function) const {
    return Roots.contains(&Function);
  }
  bool isNamedByBrokenCode(const Entity &Function) const {
    return NamedByBrokenCode.contains(&Function);
  }
  llvm::ArrayRef<Variants> variantsOf(const Member &Pointer) const;
  /// The members that tell the variants of a class's pointers apart.
  llvm::ArrayRef<const Tag *> tagsOf(llvm::StringRef Class) const;
  /// Null unless the member is one.
  const Tag *asTag(const Member &Field) const;
  /// The tag in which Function is installed, if that tells any variant.
  const Tag *tagHolding(const Entity &Function) const {
    return Callbacks.lookup(&Function);
  }
  bool isOverBudget() const { return OverBudget; }

private:
  friend class pointsto::Builder;
  friend class Fingerprints;

  std::deque<Clone> Clones;
  std::deque<Pointees> Results;
  std::deque<Loss> Losses;
  llvm::StringSet<> Names;
  llvm::DenseMap<std::pair<const Body *, uint8_t>, const Clone *> Merged;
  llvm::DenseMap<std::pair<const Body *, ir::Reg>, CallTargets> Targets;
  llvm::DenseMap<const Entity *, llvm::SmallSetVector<const Entity *, 2>>
      HiddenCallees;
  llvm::DenseSet<const Entity *> SeeingCudaMemory, Dead, Roots,
      NamedByBrokenCode;
  std::map<const Member *, Tag> Tags;
  llvm::StringMap<llvm::SmallVector<const Tag *, 1>> TagsByClass;
  llvm::DenseMap<const Member *, llvm::SmallVector<Variants, 1>> ByTag;
  llvm::DenseMap<const Entity *, const Tag *> Callbacks;
  bool OverBudget = false;
};

} // namespace cuptr::engine
