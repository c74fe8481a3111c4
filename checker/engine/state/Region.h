// A region is one allocation or variable. It is an identity, and never changes:
// what a path does to it is kept in the State.
#pragma once

#include "checker/engine/base/Loss.h"
#include "checker/engine/base/Space.h"
#include "checker/engine/numeric/Guards.h"

namespace cuptr::engine {

struct Allocation;
struct Entity;
struct KernelSignature;
struct Pointees;
struct Value;

/// One activation on the call stack.
struct Activation {
  const Activation *Caller = nullptr;
  const Entity *Function = nullptr;
  SourceRef Call;
  Side Runs = Side::Host;
  bool IsLaunch = false;
  Guard Path = Always; ///< On which it was entered.
};

/// A place in the program together with the calls that led there.
struct Site {
  SourceRef Where;
  const Activation *Stack = nullptr;

  Side side() const { return Stack ? Stack->Runs : Side::Host; }
};

/// How much the code that has run unseen may have done to globals.
enum class Disturbance : uint8_t {
  None,
  OtherFiles, ///< It can write those that other files can reach.
  AnyGlobal,
  Impossible ///< For a region that no such code can write.
};

struct Region {
  enum Form : uint8_t {
    Symbolic, ///< Whatever an unknown pointer points to.
    Variable,
    Temporary,
    Global,
    Literal,
    Allocated,
    Handle ///< A library's opaque object.
  };
  enum Filling : uint8_t { Unknown, Unset, Zero };

  unsigned Id = 0;
  Form Kind = Symbolic;
  Space Memory = Space::Unknown;
  Side Owner = Side::Host;
  /// It stands for any of several allocations, so nothing of its own is known.
  bool StandIn = false;
  /// Its address may lie inside the allocation rather than at its start.
  bool Interior = false;
  Filling Starts = Unknown;
  /// What it takes for a global to change unseen.
  Disturbance ChangedBy = Disturbance::Impossible;

  Atom *Address = nullptr;
  const Poly *Size = nullptr; ///< In bytes, if known.
  /// The same, even if it differs from path to path.
  const Value *Sizes = nullptr;
  TypeRef Type; ///< If it was declared.
  /// A variable's name, an allocator's, or that of the pointer that is unset.
  llvm::StringRef Name;
  llvm::StringRef Text; ///< Of a string literal, or a module's source.
  Site Origin;
  const Allocation *Allocator = nullptr;
  const Entity *Declared = nullptr;
  const KernelSignature *Signature = nullptr;
  /// The launch whose threads own it, for local and shared memory.
  const Activation *Launch = nullptr;
  /// What the points-to analysis knows of it, where the path knows nothing.
  const Pointees *Inferred = nullptr;
  /// For a stand-in of pageable memory: some of what it stands for.
  llvm::ArrayRef<const Region *> Members;
  Guard CreatedWhen = Always;
  /// The context or module whose end releases it, for CUDA's memory.
  const Poly *Context = nullptr;

  bool isAbsent() const {
    return Memory == Space::Null || Memory == Space::Unset;
  }
  bool isDynamicShared() const { return Memory == Space::Shared && !Type; }
  /// Whether a program can store anything in it.
  bool hasContents() const { return Memory < Space::Shadow; }
};

} // namespace cuptr::engine
