#include "checker/engine/program/Program.h"

#include "checker/engine/base/Budgets.h"
#include "checker/engine/program/Scan.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using cuptr::ir::None;

namespace cuptr::engine {

/// A project's own `read` or `atomicAdd` is not the library's.
static bool modelApplies(const Model &Row, const Entity &Function) {
  const ir::Symbol &Symbol = *Function.Declaration;
  const StringRef Name = Symbol.Qualified;
  // Every class of the library has operators of these names.
  if (Row.HandlerName == "string-equality")
    return Symbol.Parameters.size() == 2 &&
           all_of(Symbol.Parameters, [&](const ir::Parameter &Operand) {
             const TypeRef Type = Function.type(Operand.Type);
             return Type.is(ir::TypeKind::Pointer) &&
                    (Type->Reference
                         ? Type.element()->Tag == "std::basic_string"
                         : Type.element()->Size == 1);
           });
  // The front end keeps the code of the algorithms that are worth following.
  if (Row.HandlerName == "algorithm" && Symbol.Body != None)
    return false;
  // An extension may have code of its own in PyTorch's namespaces.
  if (Row.isOfTensors())
    return Symbol.Library && Symbol.Body == None;
  return Row.FromUser || Symbol.Library || Name.contains("::") ||
         (!Symbol.Defined && (Symbol.ExternC || Name.starts_with("operator")));
}

/// Without -rdc, a file's inline device functions are its own, which shows if
/// they can name variables that are.
static bool hasOwnDeviceState(const ir::Module &Module) {
  return any_of(Module.Symbols, [](const ir::Symbol &S) {
    return S.Defined && !S.Const && !S.Library && S.Link != ir::Linkage::Weak &&
           (S.Lives == ir::Storage::Device || S.Lives == ir::Storage::Constant);
  });
}

void Program::bind() {
  // C++ files see an inline function's host side alone, so theirs is not the
  // one that a kernel calls.
  DenseMap<std::pair<StringRef, ir::ExecutionSpace>, Entity *> Shared;
  DenseMap<uint64_t, Entity *> Idle;
  for (const bool Weak : {false, true})
    for (Unit &In : Units) {
      const bool KeepsDeviceCode = Weak && hasOwnDeviceState(*In.Module);
      for (auto [Symbol, Bound] : zip(In.Module->Symbols, In.Entities)) {
        if ((Symbol.Link == ir::Linkage::Weak) != Weak)
          continue;
        const bool Mergeable =
            Symbol.Defined && Symbol.Link != ir::Linkage::Internal &&
            !Symbol.Name.empty() &&
            (!KeepsDeviceCode || Symbol.Runs == ir::ExecutionSpace::Host);
        if (Mergeable && Weak &&
            (Bound = Shared.lookup({Symbol.Name, Symbol.Runs})))
          continue;
        if (Symbol.IdleCopy && (Bound = Idle.lookup(Symbol.IdleCopy)))
          continue;
        Bound = &Entities.emplace_back(
            Entity{&In, &Symbol, static_cast<unsigned>(Entities.size())});
        if (Mergeable)
          Shared.try_emplace({Symbol.Name, Symbol.Runs}, Bound);
        if (Symbol.IdleCopy)
          Idle[Symbol.IdleCopy] = Bound;
      }
    }
  for (const auto &[From, To] : Linked.Bindings) {
    const ir::Symbol &Declared = Units[From.Unit].Module->Symbols[From.Symbol];
    Entity *Definition = Units[To.Unit].Entities[To.Symbol];
    if (Declared.Kind == (*Definition)->Kind)
      Units[From.Unit].Entities[From.Symbol] = Definition;
  }
  // Matching a name is slow, and a template has many instances.
  DenseMap<StringRef, std::pair<const Model *, SmallVector<const Model *, 0>>>
      Matches;
  for (Entity &E : Entities) {
    const auto [Match, IsNew] = Matches.try_emplace(E->Qualified);
    auto &[Row, Amendments] = Match->second;
    if (IsNew && (Row = Library.find(E->Qualified)))
      Amendments = Library.amendmentsOf(E->Qualified, *Row);
    if (Row && E->Kind == ir::SymbolKind::Function && modelApplies(*Row, E)) {
      E.Api = Row;
      E.Amendments = Amendments;
      RegistersMemory |= Row->registersMemory();
      continue;
    }
    if (E->Body == None)
      continue;
    E.HostBody = &Bodies.emplace_back(Body{E.In, E->Body});
    if (E->DeviceBody != None && E->DeviceBody != E->Body)
      E.DeviceBody = &Bodies.emplace_back(Body{E.In, E->DeviceBody});
    else if (E->DeviceBody == E->Body ||
             !E.In->Module->Functions.isArchDependent(E->Body))
      E.DeviceBody = E.HostBody;
    if (E->Name == "main" && !Main)
      Main = &E;
  }
}

static bool isCudaApi(const Entity &Function) {
  const StringRef Name = Function->Qualified;
  if (Function.Api && (Function.Api->FromUser || Function.Api->isOfTensors()))
    return true;
  return (Function->Library || Function.Api) &&
         (Name.starts_with("cu") || Name.starts_with("nccl") ||
          Name.starts_with("npp") || Name.starts_with("nvshmem") ||
          Name.starts_with("nvrtc") || Name.starts_with("thrust::"));
}

bool isBuffer(TypeRef Type) {
  return Type.is(ir::TypeKind::Pointer) && !Type->Reference &&
         !(Type.element().is(ir::TypeKind::Record) &&
           holdsPointers(Type.element()));
}

static bool isLargeClass(TypeRef Class) {
  return Class->Size > budget::SmallClassBytes && Class->Arguments.empty() &&
         Class->Tag != "(lambda)" &&
         hasNItemsOrMore(make_filter_range(Class->Fields,
                                           [&](const ir::Field &F) {
                                             const TypeRef Inner =
                                                 Class.other(F.Type);
                                             return Inner->Size >= 8 &&
                                                    holdsPointers(Inner);
                                           }),
                         budget::FewPointers + 1);
}

bool hasOnlySharedFields(TypeRef Type) {
  return Type.is(ir::TypeKind::Record) && isLargeClass(Type) &&
         !Type->Library && !Type->Union &&
         all_of(Type->Fields, [&](const ir::Field &F) {
           const TypeRef Inner = Type.other(F.Type);
           return !F.Name.empty() || !holdsPointers(Inner) ||
                  hasOnlySharedFields(Inner);
         });
}

static void addClassesIn(TypeRef Type, SmallSetVector<StringRef, 4> &Classes) {
  while (Type && Type->Element != None)
    Type = Type.element();
  if (Type.is(ir::TypeKind::Record) && Classes.insert(Type->Name))
    for (size_t Index = 0; Index < Type->Arguments.size(); ++Index)
      addClassesIn(Type.argument(Index), Classes);
}

void Program::noteParts() {
  DenseSet<std::pair<StringRef, size_t>> Described;
  for (const Unit &In : Units)
    for (const ir::Type &Class : In.Module->Types)
      if (!Class.Library &&
          Described.insert({Class.Name, Class.Fields.size()}).second)
        for (const ir::Field &Field : Class.Fields) {
          addClassesIn({In.Module, Field.Type}, Parts[Class.Name]);
          // An object of a base class may be one of this class.
          if (Field.Name.empty()) {
            Parts[In.Module->Types[Field.Type].Name].insert(Class.Name);
            Bases.insert(In.Module->Types[Field.Type].Name);
          }
        }
}

void Program::bindMembers() {
  StringSet<> Defined;
  for (const Entity &E : Entities)
    if (E.HostBody && E->Method)
      Defined.insert(E->Name);
  for (Unit &In : Units)
    for (const ir::Member &Declared : In.Module->Members) {
      const TypeRef Class{In.Module, Declared.Class},
          Type{In.Module, Declared.Type};
      const auto [Entry, IsNew] = Members.try_emplace(Declared.Name);
      Member &Shared = Entry->second;
      if (IsNew)
        Shared = {.Id = Members.size() - 1,
                  .Name = Entry->first(),
                  .Class = Class->Name,
                  .Library = Class->Library,
                  .KeyedByOwner = Class->Library || !isLargeClass(Class),
                  .HasUnreadWriters = true};
      Shared.HoldsPointers |= holdsPointers(Type) && Type->Size != 1;
      Shared.HoldsBuffer |= isBuffer(Type);
      Shared.MayDescribePointer |=
          Shared.KeyedByOwner && !Shared.Library && Type->Size <= 4 &&
          !Type.is(ir::TypeKind::Float) && holdsPointers(Class);
      Shared.MayDescribeDerived |= Bases.contains(Class->Name) &&
                                   Type->Size <= 4 &&
                                   !Type.is(ir::TypeKind::Float);
      Shared.HasUnreadWriters &=
          any_of(Declared.Writers,
                 [&](StringRef Writer) { return !Defined.contains(Writer); });
      Shared.Sealed |=
          Declared.FileLocal || (Declared.Hidden && !Shared.HasUnreadWriters);
      In.Members.push_back(&Shared);
    }
}

bool Program::leadsTo(StringRef Owner, StringRef Class, unsigned Steps) const {
  const auto Found = Parts.find(Owner);
  return Owner == Class || (Steps && Found != Parts.end() &&
                            any_of(Found->second, [&](StringRef Part) {
                              return leadsTo(Part, Class, Steps - 1);
                            }));
}

const Member *Program::memberNamed(StringRef Class, StringRef Field) const {
  const auto Found = Members.find((Class + "::" + Field).str());
  return Found == Members.end() ? nullptr : &Found->second;
}

/// Unknown code can run whatever it can name, or was given the address of.
void Program::findUnseenWriters() {
  DenseSet<Entity *> Seen;
  std::vector<Entity *> Work;
  for (Entity &E : Entities) {
    E.WrittenUnseen = E->Exposed && !E->Const;
    if (E.HostBody && &E != Main && (E->Exposed || E.AddressTaken) &&
        Seen.insert(&E).second)
      Work.push_back(&E);
  }
  while (!Work.empty()) {
    Entity *Function = Work.back();
    Work.pop_back();
    for (Entity *Variable : Function->WrittenGlobals)
      Variable->WrittenUnseen = !(*Variable)->Const;
    for (Entity *Callee : Function->Callees)
      if (Seen.insert(Callee).second)
        Work.push_back(Callee);
  }
}

Program::Program(const ir::LinkedProgram &Linked,
                 ArrayRef<const ir::Module *> Modules, const Models &Library)
    : Linked(Linked), Library(Library) {
  for (const ir::Module *Module : Modules) {
    Units.push_back(
        {Module, Units.size(), std::vector<Entity *>(Module->Symbols.size())});
    QueriesPageableAccess |= Module->QueriesPageableAccess;
  }
  for (Unit &In : Units) {
    ByModule[In.Module] = &In;
    In.Borrowed = In.Position + Linked.Borrowed >= Units.size();
  }
  bind();
  noteParts();
  bindMembers();
  for (Entity &E : Entities) {
    if (E.isDeviceVariable() || E->Lives == ir::Storage::Managed)
      DeviceVariables.push_back(&E);
    const bool IsCudaApi = isCudaApi(E);
    LooksUpVariables |= IsCudaApi && (E.name().contains("GetGlobal") ||
                                      E.name().contains("GetManaged"));
    E.UsesCuda |= IsCudaApi || E->Runs == ir::ExecutionSpace::Kernel;
    for (const ir::VirtualEntry &Entry : E->Entries)
      E.In->Entities[Entry.Function]->AddressTaken = true;
  }
  for (Entity &E : Entities) {
    if (!E.HostBody)
      continue;
    const bool OnDevice =
        E->Runs != ir::ExecutionSpace::Host || E->Lives != ir::Storage::Host;
    scan(E, *E.HostBody, OnDevice ? Side::Device : Side::Host);
    if (E.DeviceBody && E.DeviceBody != E.HostBody)
      scan(E, *E.DeviceBody, Side::Device);
  }
  for (const Unit &In : Units)
    for (const ir::Type &Type : In.Module->Types)
      for (const ir::Hook &Hook : Type.Hooks)
        In.Entities[Hook.Function]->AddressTaken = true;
  findUnseenWriters();
}

const Entity *Program::kernelNamed(StringRef Name) const {
  const Entity *Found = nullptr;
  for (const Entity &E : Entities)
    if (E->Runs == ir::ExecutionSpace::Kernel && E->Defined &&
        E->Name == Name) {
      if (Found)
        return nullptr;
      Found = &E;
    }
  return Found;
}

} // namespace cuptr::engine
