#include "checker/engine/program/Program.h"

#include "checker/engine/base/Budgets.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;

namespace cuptr::engine {

const ir::Instr *rootGlobal(const ir::Function &Code, ir::Reg Address) {
  while (Address != None && is_contained({Op::Field, Op::Index, Op::Cast},
                                         Code.Code[Address].Kind))
    Address = Code.Code[Address].A;
  return Address != None && Code.Code[Address].Kind == Op::Global
             ? &Code.Code[Address]
             : nullptr;
}

/// A project's own `read` or `atomicAdd` is not the library's.
static bool modelApplies(const Model &Row, const ir::Symbol &Symbol) {
  const StringRef Name = Symbol.Qualified;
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
        Bound = &Entities.emplace_back(
            Entity{&In, &Symbol, static_cast<unsigned>(Entities.size())});
        if (Mergeable)
          Shared.try_emplace({Symbol.Name, Symbol.Runs}, Bound);
      }
    }
  for (const auto &[From, To] : Linked.Bindings) {
    const ir::Symbol &Declared = Units[From.Unit].Module->Symbols[From.Symbol];
    Entity *Definition = Units[To.Unit].Entities[To.Symbol];
    if (Declared.Kind == (*Definition)->Kind)
      Units[From.Unit].Entities[From.Symbol] = Definition;
  }
  for (Entity &E : Entities) {
    if (const Model *Row = E->Kind == ir::SymbolKind::Function
                               ? Library.find(E->Qualified)
                               : nullptr;
        Row && modelApplies(*Row, *E.Declaration)) {
      E.Api = Row;
      E.Amendments = Library.amendmentsOf(E->Qualified, *Row);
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

/// Notes which symbols a call copies to or from their own shadows.
void Program::scanSymbolCopy(Entity &Function, const ir::Function &Code,
                             const ir::Instr &Call,
                             SmallVectorImpl<Entity *> &Uploaded) {
  const Entity &Callee = *Function.In->Entities[Call.Ref];
  const Model *Row = Callee.Api;
  const ArrayRef<ir::Argument> Arguments = Code.argumentsOf(Call);
  auto VariableAt = [&](const Formula &Operand) -> Entity * {
    const std::optional<size_t> Position =
        Operand.path()
            ? Row->position(Operand.path()->Name, *Callee.Declaration)
            : std::nullopt;
    const ir::Instr *Root = Position && *Position < Arguments.size()
                                ? rootGlobal(Code, Arguments[*Position].Value)
                                : nullptr;
    return Root ? Function.In->Entities[Root->Ref] : nullptr;
  };
  Entity *Symbol = nullptr;
  if (Row && Row->Symbol)
    Symbol = VariableAt(Row->Symbol->Symbol);
  if (Row && Row->Copy && (Row->Copy->ToSymbol || Row->Copy->FromSymbol)) {
    const bool Upload = static_cast<bool>(Row->Copy->ToSymbol);
    Symbol = VariableAt(Upload ? Row->Copy->ToSymbol : Row->Copy->FromSymbol);
    if (Symbol &&
        Symbol == VariableAt(Upload ? Row->Copy->From : Row->Copy->To))
      Symbol->Mirrored = true;
    if (Symbol && Upload)
      Uploaded.push_back(Symbol);
  }
}

bool isBuffer(TypeRef Type) {
  return Type.is(ir::TypeKind::Pointer) && !Type->Reference &&
         !(Type.element().is(ir::TypeKind::Record) &&
           holdsPointers(Type.element()));
}

/// What one instruction does to pointers in memory.
static Traffic trafficOf(const ir::Instr &I, const ir::Function &Code,
                         const Unit &In) {
  const TypeRef Type{In.Module, I.Type};
  auto LeadsToPointers = [&](const ir::Argument &Given) {
    const TypeRef Passed{In.Module,
                         Given.Uncast == None ? Given.Type : Given.Uncast};
    const TypeRef Held =
        Passed.is(ir::TypeKind::Pointer) ? Passed.element() : Passed;
    return (Held.isObject() || Held.is(ir::TypeKind::Pointer)) &&
           holdsPointers(Held);
  };
  bool Moves = false;
  switch (I.Kind) {
  case Op::Load:
    if (Type.is(ir::TypeKind::Pointer) && !isBuffer(Type))
      return Traffic::ReachesObjects;
    [[fallthrough]];
  case Op::Store:
    Moves = Type.is(ir::TypeKind::Pointer);
    break;
  case Op::Copy:
    Moves = holdsPointers(Type);
    break;
  case Op::Launch:
  case Op::Opaque:
    Moves = I.Kind == Op::Launch || I.Sub;
    break;
  case Op::Call:
    Moves = I.Ref == None || I.isVirtualCall() ||
            In.Entities[I.Ref]->isUnreadFunction() ||
            (!In.Entities[I.Ref]->HostBody &&
             any_of(Code.argumentsOf(I), LeadsToPointers));
    break;
  default:
    break;
  }
  return Moves ? Traffic::MovesPointers : Traffic::None;
}

void Program::scan(Entity &Function, const ir::Function &Code, Side Runs) {
  auto Write = [&](ir::Reg Address) -> Entity * {
    const ir::Instr *Root = rootGlobal(Code, Address);
    Entity *Variable = Root ? Function.In->Entities[Root->Ref] : nullptr;
    if (!Variable || (*Variable)->Kind != ir::SymbolKind::Variable ||
        Variable == &Function)
      return nullptr;
    Variable->Written = true;
    Function.WrittenGlobals.insert(Variable);
    return Variable;
  };
  SmallVector<Entity *> Uploaded, Assigned;
  Function.Instructions =
      std::max<uint64_t>(Function.Instructions, Code.Code.size());
  for (const ir::Instr &I : Code.Code) {
    Function.Handles =
        std::max(Function.Handles, trafficOf(I, Code, *Function.In));
    for (const ir::Argument &Given : Code.argumentsOf(I))
      Write(Given.Value);
    Entity *Named =
        I.Ref != None &&
                is_contained({Op::Global, Op::Call, Op::Launch}, I.Kind)
            ? Function.In->Entities[I.Ref]
            : nullptr;
    switch (I.Kind) {
    case Op::Global:
      if ((*Named)->Kind == ir::SymbolKind::Variable) {
        Function.Globals.insert(Named);
        Function.UsesCuda |= (*Named)->Lives != ir::Storage::Host;
        Named->UsedOnDevice |= Runs == Side::Device && Named != &Function;
        Named->NamedOnHost |= Runs == Side::Host;
      } else {
        Named->AddressTaken = true;
      }
      break;
    case Op::Store:
      Write(I.B);
      [[fallthrough]];
    case Op::Copy:
    case Op::Zero:
      if (Entity *Variable = Write(I.A); Variable && Runs == Side::Host)
        Assigned.push_back(Variable);
      break;
    case Op::Set:
    case Op::Return:
    case Op::Binary:
      Write(I.A);
      Write(I.B);
      break;

    case Op::Launch:
    case Op::Call:
      Write(I.B);
      if (Named) {
        Named->Callers += Function.Callees.insert(Named);
        scanSymbolCopy(Function, Code, I, Uploaded);
      }
      Function.UsesCuda |= I.Kind == Op::Launch;

      break;
    default:
      break;
    }
  }
  for (Entity *Variable : Assigned)
    Variable->Mirrored |= is_contained(Uploaded, Variable);
}

static bool isLargeClass(TypeRef Class) {
  return Class->Size > budget::SmallClassBytes && Class->Arguments.empty() &&
         Class->Tag != "(lambda)" &&
         static_cast<uint64_t>(count_if(Class->Fields, [&](const ir::Field &F) {
           const TypeRef Inner = Class.other(F.Type);
           return Inner->Size >= 8 && holdsPointers(Inner);
         })) > budget::FewPointers;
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
          if (Field.Name.empty())
            Parts[In.Module->Types[Field.Type].Name].insert(Class.Name);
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
  bindMembers();
  noteParts();
  for (Entity &E : Entities) {
    if (E.isDeviceVariable() || E->Lives == ir::Storage::Managed)
      DeviceVariables.push_back(&E);
    const bool IsCudaApi = isCudaApi(E);
    LooksUpVariables |= IsCudaApi && (E.name().contains("GetGlobal") ||
                                      E.name().contains("GetManaged"));
    E.UsesCuda |= IsCudaApi || E->Runs == ir::ExecutionSpace::Kernel;
    for (const ir::VirtualEntry &Entry : E->Entries)
      E.In->Entities[Entry.Function]->AddressTaken = true;
    if (!E.HostBody)
      continue;
    const bool OnDevice =
        E->Runs != ir::ExecutionSpace::Host || E->Lives != ir::Storage::Host;
    scan(E, E.HostBody->load(), OnDevice ? Side::Device : Side::Host);
    if (E.DeviceBody && E.DeviceBody != E.HostBody)
      scan(E, E.DeviceBody->load(), Side::Device);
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
