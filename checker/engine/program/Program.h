// The modules of one program with their symbols bound, and what can be told
// about each symbol without running anything.
#pragma once

#include "checker/engine/models/Models.h"
#include "checker/ir/Link.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <deque>
#include <map>
#include <mutex>

namespace cuptr::engine {

struct Unit;

/// A function's code, or a variable's initialiser.
struct Body {
  const Unit *In = nullptr;
  ir::FunctionId Id = ir::None;

  ir::Function load() const;
};

/// A function, variable or virtual table, shared by all units that name it.
struct Entity {
  const Unit *In = nullptr;
  const ir::Symbol *Declaration = nullptr;
  const Model *Api = nullptr;
  const Body *HostBody = nullptr, *DeviceBody = nullptr;

  // Functions. All but the lists cover the callees too.
  llvm::SmallSetVector<Entity *, 4> Callees, Globals, WrittenGlobals;
  uint64_t Weight = 0; ///< Instructions, with calls expanded.
  bool TouchesCuda = false;
  bool CallsUnknown = false;
  bool AddressTaken = false;

  // Variables.
  bool Written = false;       ///< Or its address goes where it could be.
  bool WrittenUnseen = false; ///< Unknown code could change it.
  bool UsedOnDevice = false;
  bool NamedOnHost = false;
  bool ShadowWritten = false;
  /// The program keeps the shadow as its host copy, and transfers it itself.
  bool Mirrored = false;

  const ir::Symbol *operator->() const { return Declaration; }
  llvm::StringRef name() const {
    const llvm::StringRef Name = Declaration->Qualified;
    return Name.starts_with("(lambda)") ? "(lambda)" : Models::plainName(Name);
  }
  SourceRef where() const;
  TypeRef type(ir::TypeId Id) const;
  const Body *body(Side Runs) const {
    return Runs == Side::Host ? HostBody : DeviceBody;
  }
  bool isDeviceVariable() const {
    return Declaration->Kind == ir::SymbolKind::Variable &&
           (Declaration->Lives == ir::Storage::Device ||
            Declaration->Lives == ir::Storage::Constant);
  }
};

struct Unit {
  const ir::Module *Module = nullptr;
  size_t Position = 0;
  std::vector<Entity *> Entities; ///< By symbol.
};

inline ir::Function Body::load() const {
  return In->Module->Functions.load(Id);
}

inline SourceRef Entity::where() const {
  return {In->Module, Declaration->Loc};
}
inline TypeRef Entity::type(ir::TypeId Id) const { return {In->Module, Id}; }

/// The global that an address is computed from, by fields, indices and casts.
const ir::Instr *rootGlobal(const ir::Function &Code, ir::Reg Address);

class Program {
public:
  Program(const ir::LinkedProgram &Linked,
          llvm::ArrayRef<const ir::Module *> Modules, const Models &Library);
  Program(const Program &) = delete;

  const ir::LinkedProgram &Linked;
  const Models &Library;
  std::vector<Unit> Units;
  std::deque<Entity> Entities;
  /// Functions and initialisers that have code, callers before callees.
  std::vector<Entity *> TopDown;
  Entity *Main = nullptr;
  bool RegistersMemory = false;
  /// It asks a module for the addresses of variables, by their names.
  bool LooksUpVariables = false;
  bool QueriesPageableAccess = false;

  const Unit &unitOf(const ir::Module *Module) const {
    return *ByModule.lookup(Module);
  }
  const Entity *kernelNamed(llvm::StringRef Name) const;
  /// The globals that Function or its callees name, and whether they write
  /// each.
  const llvm::MapVector<const Entity *, bool> &
  globalsReachedBy(const Entity &Function) const;

private:
  void bind();
  void scan(Entity &Function, const ir::Function &Code, Side Runs);
  void scanSymbolCopy(Entity &Function, const ir::Function &Code,
                      const ir::Instr &Call,
                      llvm::SmallVectorImpl<Entity *> &Uploaded);
  void propagate();

  std::deque<Body> Bodies;
  llvm::DenseMap<const ir::Module *, const Unit *> ByModule;
  mutable std::mutex ReachedLock;
  mutable std::map<const Entity *, llvm::MapVector<const Entity *, bool>>
      Reached;
};

} // namespace cuptr::engine
