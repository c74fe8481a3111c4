// What each function may do, callees included. A call that is not followed
// forgets only what its summary allows it to change.
#pragma once

#include "checker/engine/base/Bitmask.h"
#include "checker/engine/base/Memo.h"
#include "checker/engine/pointsto/PointsTo.h"

#include "llvm/ADT/SparseBitVector.h"

namespace cuptr::engine {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

/// What may happen to the memory behind a pointer.
enum class Usage : uint8_t {
  None = 0,
  /// The function's own side reads, writes or releases it.
  Accessed = 1,
  /// It is handed to a kernel or to CUDA.
  SentToDevice = 2,
  /// Members of it are written: those of Summary::WrittenMembers.
  Written = 4,
  /// It is written in ways that name no member.
  Overwritten = 8,
  /// The pointer is stored where it outlives the call.
  Kept = 16,
  Returned = 32,
  Anything = 63,
  LLVM_MARK_AS_BITMASK_ENUM(Returned)
};

struct ParameterUsage {
  Usage Direct = Usage::None;
  /// Of the pointers that are loaded from there, at any depth.
  Usage Indirect = Usage::None;
  /// The kinds of memory that its callers pass.
  SpaceSet Given;
  bool operator==(const ParameterUsage &) const = default;
};

struct Summary {
  /// Instructions, with calls expanded.
  uint64_t Weight = 0;
  bool TouchesCuda = false;
  /// It may register memory, or ask what kind a pointer is.
  bool Registers = false;
  /// It may run code that was not read.
  const Loss *UnreadCode = nullptr;
  llvm::SmallVector<ParameterUsage, 4> Parameters;
  /// By Member::Id.
  llvm::SparseBitVector<> WrittenMembers;
  /// By Entity::Id. The second is a part of the first.
  llvm::SparseBitVector<> Globals, WrittenGlobals;

  /// An argument past the last parameter may meet any fate.
  ParameterUsage usageOf(size_t Position) const {
    return Position < Parameters.size()
               ? Parameters[Position]
               : ParameterUsage{Usage::Anything, Usage::Anything};
  }
  bool operator==(const Summary &) const = default;
};

/// Computed bottom-up over the strongly connected components of the call graph.
class Summaries {
public:
  /// Records, unless it is null, keeps what each body does with its parameters.
  Summaries(const Program &Whole, const PointsTo &Pointers, Memo *Records);

  const Summary &operator[](const Entity &Function) const {
    return ByEntity[Function.Id];
  }
  /// Functions that have code, in waves with callers before callees. Those of
  /// one wave do not call each other.
  std::vector<std::vector<const Entity *>> Waves;
  /// How many bodies were read, and how many came from the records.
  unsigned Read = 0, Recalled = 0;

private:
  void summarize(const Entity &Function);
  uint64_t keyOf(const Entity &Function, const Body &Code) const;
  void addParameterFlow(const Entity &Function, const Body &Code);

  const PointsTo &Pointers;
  Memo *Records;
  std::vector<Summary> ByEntity;
  std::deque<Loss> Losses;
  llvm::StringSet<> Names;
};

} // namespace cuptr::engine
