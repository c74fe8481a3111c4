#include "checker/ir/Outline.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::ir {

const Instr *rootGlobal(const Function &Code, Reg Address) {
  while (Address != None && is_contained({Op::Field, Op::Index, Op::Cast},
                                         Code.Code[Address].Kind))
    Address = Code.Code[Address].A;
  return Address != None && Code.Code[Address].Kind == Op::Global
             ? &Code.Code[Address]
             : nullptr;
}

namespace {

class Outliner {
public:
  explicit Outliner(const Function &Code) : Code(Code) {}

  Outline run() &&;

private:
  void add(std::vector<uint32_t> &List, uint32_t Item) {
    if (Item != None && Listed.insert({&List, Item}).second)
      List.push_back(Item);
  }
  void add(Outline::Pairs &List, uint32_t First, uint32_t Second) {
    if (Listed.insert({&List, uint64_t{First} << 32 | Second}).second)
      List.emplace_back(First, Second);
  }
  SymbolId globalAt(Reg Address) const {
    const Instr *Root = rootGlobal(Code, Address);
    return Root ? Root->Ref : None;
  }
  void expose(Reg Address) { add(Result.Exposed, globalAt(Address)); }
  void call(Reg Index, const Instr &I);
  void visit(Reg Index, const Instr &I);

  const Function &Code;
  Outline Result;
  SmallDenseSet<std::pair<const void *, uint64_t>, 64> Listed;
};

} // namespace

void Outliner::call(Reg Index, const Instr &I) {
  expose(I.B);
  Result.Launches |= I.Kind == Op::Launch;
  if (I.Ref == None || I.isVirtualCall())
    Result.HiddenCalls.push_back(Index);
  if (I.Ref == None)
    return;
  add(Result.Callees, I.Ref);
  if (I.Kind == Op::Launch)
    return;
  add(Result.CallingBlocks, I.Ref, Result.Blocks.size());
  const ArrayRef<Argument> Arguments = Code.argumentsOf(I);
  for (const Argument &Given : Arguments)
    add(Result.PassedTypes, I.Ref,
        Given.Uncast == None ? Given.Type : Given.Uncast);
  const auto Globals = map_range(
      Arguments, [&](const Argument &Given) { return globalAt(Given.Value); });
  if (any_of(Globals, [](SymbolId Global) { return Global != None; }))
    Result.CallsWithGlobals.push_back(
        {I.Ref, {Globals.begin(), Globals.end()}});
}

void Outliner::visit(Reg Index, const Instr &I) {
  for (const Argument &Given : Code.argumentsOf(I))
    expose(Given.Value);
  switch (I.Kind) {
  case Op::Param:
    return void(Result.Parameters.emplace_back(Index, I.Ref));
  case Op::Global:
    return add(Result.Named, I.Ref);
  case Op::Load:
    return add(Result.Loaded, I.Type);
  case Op::Store:
    expose(I.B);
    [[fallthrough]];
  case Op::Copy:
    add(I.Kind == Op::Store ? Result.Stored : Result.Copied, I.Type);
    [[fallthrough]];
  case Op::Zero:
    expose(I.A);
    return add(Result.Assigned, globalAt(I.A));
  case Op::Set:
  case Op::Return:
  case Op::Binary:
    expose(I.A);
    return expose(I.B);
  case Op::Call:
  case Op::Launch:
    return call(Index, I);
  case Op::Opaque:
    Result.HasUnreadCode |= I.Sub != 0;
    return;
  default:
    return;
  }
}

Outline Outliner::run() && {
  Result.Instructions = Code.Code.size();
  Outline::BlockKind Kind = Outline::Plain;
  for (const auto &[Index, I] : enumerate(Code.Code)) {
    visit(Index, I);
    if (I.Kind == Op::Launch || I.Kind == Op::Store ||
        (I.Kind == Op::Cast && I.Align > 1))
      Kind = Outline::Telling;
    if (I.Kind == Op::Stop)
      Kind = Outline::Stopping;
    if (I.endsBlock())
      Result.Blocks.push_back(std::exchange(Kind, Outline::Plain));
  }
  return std::move(Result);
}

Outline outlineOf(const Function &Code) { return Outliner(Code).run(); }

} // namespace cuptr::ir
