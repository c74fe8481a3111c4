#include "checker/engine/program/Program.h"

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
  DenseMap<std::pair<StringRef, ir::Target>, Entity *> Shared;
  for (const bool Weak : {false, true})
    for (Unit &In : Units) {
      const bool KeepsDeviceCode = Weak && hasOwnDeviceState(*In.Module);
      for (auto [Symbol, Bound] : zip(In.Module->Symbols, In.Entities)) {
        if ((Symbol.Link == ir::Linkage::Weak) != Weak)
          continue;
        const bool Mergeable =
            Symbol.Defined && Symbol.Link != ir::Linkage::Internal &&
            !Symbol.Name.empty() &&
            (!KeepsDeviceCode || Symbol.Runs == ir::Target::Host);
        if (Mergeable && Weak &&
            (Bound = Shared.lookup({Symbol.Name, Symbol.Runs})))
          continue;
        Bound = &Entities.emplace_back(Entity{&In, &Symbol});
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
      RegistersMemory |=
          static_cast<bool>(Row->Register) || !Row->Inspects.empty();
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
  if (Function.Api && Function.Api->FromUser)
    return true;
  return (Function->Library || Function.Api) &&
         (Name.starts_with("cu") || Name.starts_with("nccl") ||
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
  for (const ir::Argument &Given : Arguments)
    if (const ir::Instr *Root = rootGlobal(Code, Given.Value)) {
      Entity *Variable = Function.In->Entities[Root->Ref];
      Variable->ShadowWritten |=
          Variable != Symbol && Function->Runs == ir::Target::Host &&
          !Function.In->Module->Types[Given.Type].ConstPointee;
    }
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
  Function.Weight = std::max<uint64_t>(Function.Weight, Code.Code.size());
  for (const ir::Instr &I : Code.Code) {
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
        Function.TouchesCuda |= (*Named)->Lives != ir::Storage::Host;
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
      if (Entity *Variable = Write(I.A); Variable && Runs == Side::Host) {
        Variable->ShadowWritten = true;
        Assigned.push_back(Variable);
      }
      break;
    case Op::Set:
    case Op::Return:
    case Op::Binary:
      Write(I.A);
      Write(I.B);
      break;
    case Op::Opaque:
      Function.CallsUnknown |= I.Sub != 0;
      break;
    case Op::Launch:
    case Op::Call:
      Write(I.B);
      if (Named) {
        Function.Callees.insert(Named);
        scanSymbolCopy(Function, Code, I, Uploaded);
      }
      Function.TouchesCuda |= I.Kind == Op::Launch;
      if (!Named || I.Sub == static_cast<uint8_t>(ir::CallKind::Virtual))
        Function.CallsUnknown = true;
      break;
    default:
      break;
    }
  }
  for (Entity *Variable : Assigned)
    Variable->Mirrored |= is_contained(Uploaded, Variable);
}

void Program::propagate() {
  // Depth first, without recursion: call chains can be very long.
  DenseSet<Entity *> Seen;
  std::vector<std::pair<Entity *, size_t>> Stack;
  for (Entity &Root : Entities) {
    if (Root.HostBody && Seen.insert(&Root).second)
      Stack.emplace_back(&Root, 0);
    while (!Stack.empty()) {
      auto &[Function, Next] = Stack.back();
      if (Next == Function->Callees.size()) {
        TopDown.push_back(Function);
        Stack.pop_back();
      } else if (Entity *Callee = Function->Callees[Next++];
                 Callee->HostBody && Seen.insert(Callee).second) {
        Stack.emplace_back(Callee, 0);
      }
    }
  }
  for (Entity *Function : TopDown)
    for (const Entity *Callee : Function->Callees)
      Function->Weight =
          std::min<uint64_t>(Function->Weight + Callee->Weight, 1U << 30);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Entity *Function : TopDown)
      for (const Entity *Callee : Function->Callees) {
        const bool Unknown =
            Callee->CallsUnknown ||
            (!Callee->HostBody && !Callee->Api && !(*Callee)->Library);
        Changed |= (Callee->TouchesCuda &&
                    !std::exchange(Function->TouchesCuda, true));
        Changed |= (Unknown && !std::exchange(Function->CallsUnknown, true));
      }
  std::reverse(TopDown.begin(), TopDown.end());

  // Unknown code can run whatever it can name, or was given the address of.
  Seen.clear();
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
  for (const Unit &In : Units)
    ByModule[In.Module] = &In;
  bind();
  for (Entity &E : Entities) {
    const bool IsCudaApi = isCudaApi(E);
    LooksUpVariables |= IsCudaApi && (E.name().contains("GetGlobal") ||
                                      E.name().contains("GetManaged"));
    E.TouchesCuda |= IsCudaApi || E->Runs == ir::Target::Kernel;
    for (const ir::VirtualEntry &Entry : E->Entries)
      E.In->Entities[Entry.Function]->AddressTaken = true;
    if (!E.HostBody)
      continue;
    const bool OnDevice =
        E->Runs != ir::Target::Host || E->Lives != ir::Storage::Host;
    scan(E, E.HostBody->load(), OnDevice ? Side::Device : Side::Host);
    if (E.DeviceBody && E.DeviceBody != E.HostBody)
      scan(E, E.DeviceBody->load(), Side::Device);
  }
  for (const Unit &In : Units)
    for (const ir::Type &Type : In.Module->Types)
      for (const ir::Hook &Hook : Type.Hooks)
        In.Entities[Hook.Function]->AddressTaken = true;
  propagate();
}

const Entity *Program::kernelNamed(StringRef Name) const {
  const Entity *Found = nullptr;
  for (const Entity &E : Entities)
    if (E->Runs == ir::Target::Kernel && E->Defined && E->Name == Name) {
      if (Found)
        return nullptr;
      Found = &E;
    }
  return Found;
}

const MapVector<const Entity *, bool> &
Program::globalsReachedBy(const Entity &Function) const {
  const std::scoped_lock Lock(ReachedLock);
  auto [Entry, IsNew] = Reached.try_emplace(&Function);
  SetVector<const Entity *> Functions;
  if (IsNew)
    Functions.insert(&Function);
  for (size_t Index = 0; Index < Functions.size(); ++Index) {
    const Entity *Next = Functions[Index];
    for (Entity *Variable : Next->Globals)
      Entry->second[Variable] |= Next->WrittenGlobals.contains(Variable);
    Functions.insert_range(Next->Callees);
  }
  return Entry->second;
}

} // namespace cuptr::engine
