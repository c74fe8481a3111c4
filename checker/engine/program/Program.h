// The modules of one program with their symbols bound, and what can be told
// about each symbol without running anything.
#pragma once

#include "checker/engine/models/Models.h"
#include "checker/ir/Link.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include <deque>
#include <map>

namespace cuptr::engine {

struct Unit;

/// A function's code, or a variable's initialiser.
struct Body {
  const Unit *In = nullptr;
  ir::FunctionId Id = ir::None;
  /// The blocks that are worth a run of their own. Those that only calculate,
  /// or give up as error checks do, are not.
  llvm::BitVector Telling;
  // As in its outline.
  ir::Outline::Pairs Parameters;
  std::vector<ir::Reg> HiddenCalls;

  ir::Function load() const;
};

/// What code does with the pointers that lie in memory.
enum class Traffic : uint8_t {
  None,
  ReachesObjects, ///< It reads those that lead to other objects.
  MovesPointers   ///< It reads a buffer's, writes any, or calls the unknown.
};

/// A function, variable or virtual table, shared by all units that name it.
struct Entity {
  const Unit *In = nullptr;
  const ir::Symbol *Declaration = nullptr;
  unsigned Id = 0; ///< Its position in Program::Entities.
  const Model *Api = nullptr;
  llvm::SmallVector<const Model *, 0> Amendments;
  Body *HostBody = nullptr, *DeviceBody = nullptr;

  // Functions. These tell of its own code; its summary covers the callees too.
  llvm::SmallSetVector<Entity *, 4> Callees, Globals, WrittenGlobals;
  uint64_t Instructions = 0;
  /// It is a kernel or a part of CUDA, launches, or names a device variable.
  bool UsesCuda = false;
  bool Launches = false;
  Traffic Handles = Traffic::None;
  /// How many functions call or launch it by name.
  unsigned Callers = 0;
  bool AddressTaken = false;

  // Variables.
  bool Written = false;       ///< Or its address goes where it could be.
  bool WrittenUnseen = false; ///< Unknown code could change it.
  bool UsedOnDevice = false;
  bool NamedOnHost = false;

  /// The program keeps the shadow as its host copy, and transfers it itself.
  bool Mirrored = false;

  const ir::Symbol *operator->() const { return Declaration; }
  llvm::StringRef name() const {
    const llvm::StringRef Name = Declaration->Qualified;
    return Name.starts_with("(lambda)") ? "(lambda)" : Models::plainName(Name);
  }
  /// The name without its scope.
  llvm::StringRef unqualifiedName() const;
  ir::SymbolId symbol() const;
  SourceRef where() const;
  TypeRef type(ir::TypeId Id) const;
  const Body *body(Side Runs) const {
    return Runs == Side::Host ? HostBody : DeviceBody;
  }
  /// Its code: none, one body, or one for each side.
  llvm::SmallVector<const Body *, 2> bodies() const;
  /// One of the project's functions, whose code is not in the scan.
  bool isUnreadFunction() const {
    return Declaration->Kind == ir::SymbolKind::Function && !HostBody && !Api &&
           !Declaration->Library;
  }
  /// A function of a C++ library other than the standard one and CUDA's.
  bool isThirdParty() const;
  bool takesRvalue(size_t Position) const;
  bool isDeviceVariable() const {
    return Declaration->Kind == ir::SymbolKind::Variable &&
           (Declaration->Lives == ir::Storage::Device ||
            Declaration->Lives == ir::Storage::Constant);
  }
};

/// A data member, shared by all units that name it.
struct Member {
  unsigned Id = 0;
  llvm::StringRef Name, Class;
  bool Library = false;
  bool HoldsPointers = false;
  /// It is a pointer to something other than objects.
  bool HoldsBuffer = false;
  /// Its class is small and has a pointer, whose kind this member may tell.
  bool MayDescribePointer = false;
  /// It is a small integer of a base class, and may tell the kind of a derived
  /// class's pointer.
  bool MayDescribeDerived = false;
  /// Its class is small, so that each owner's object has a field of its own.
  bool KeyedByOwner = false;
  /// All the code that can name it was read.
  bool Sealed = false;
  /// Its class has methods that were not read.
  bool HasUnreadWriters = false;
};

/// Whether the type is a pointer to plain data.
bool isBuffer(TypeRef Type);

/// Whether the type is a class whose fields are not keyed by owner.
bool hasOnlySharedFields(TypeRef Type);

struct Unit {
  const ir::Module *Module = nullptr;
  size_t Position = 0;
  std::vector<Entity *> Entities; ///< By symbol.
  std::vector<const Member *> Members;
  /// It belongs to another program, whose analysis covers the rest of it.
  bool Borrowed = false;
};

inline ir::Function Body::load() const {
  return In->Module->Functions.load(Id);
}

inline ir::SymbolId Entity::symbol() const {
  return Declaration - In->Module->Symbols.data();
}
inline SourceRef Entity::where() const {
  return {In->Module, Declaration->Loc};
}
inline TypeRef Entity::type(ir::TypeId Id) const { return {In->Module, Id}; }

class Program {
public:
  Program(const ir::LinkedProgram &Linked,
          llvm::ArrayRef<const ir::Module *> Modules, const Models &Library);
  Program(const Program &) = delete;

  const ir::LinkedProgram &Linked;
  const Models &Library;
  std::vector<Unit> Units;
  std::deque<Entity> Entities;
  Entity *Main = nullptr;
  /// Those that are `__device__`, `__constant__` or `__managed__`.
  std::vector<const Entity *> DeviceVariables;
  bool RegistersMemory = false;
  /// It asks a module for the addresses of variables, by their names.
  bool LooksUpVariables = false;
  bool QueriesPageableAccess = false;

  const Unit &unitOf(const ir::Module *Module) const {
    return *ByModule.lookup(Module);
  }
  const Entity *kernelNamed(llvm::StringRef Name) const;
  /// Null if no code names it.
  const Member *memberNamed(llvm::StringRef Class, llvm::StringRef Field) const;

  /// Whether an object of Owner is one of Class, or holds or points to one
  /// within a few steps.
  bool leadsTo(llvm::StringRef Owner, llvm::StringRef Class,
               unsigned Steps) const;

private:
  friend class Fingerprints;

  void bind();

  void bindMembers();
  void noteParts();
  void findUnseenWriters();

  std::deque<Body> Bodies;
  llvm::DenseMap<const ir::Module *, const Unit *> ByModule;
  llvm::StringMap<Member> Members;
  /// By class: its bases, and the classes that its members hold or point to.
  llvm::StringMap<llvm::SmallSetVector<llvm::StringRef, 4>> Parts;
  llvm::StringSet<> Bases;
};

} // namespace cuptr::engine
