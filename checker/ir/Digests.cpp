// Records are taken apart by structured bindings, so that a new member cannot
// be forgotten here.
#include "checker/ir/Digests.h"

#include "checker/ir/IdleCopies.h"
#include "checker/support/Hash.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace cuptr::ir {

static uint64_t digestOfLoc(const Module &M, LocId Id,
                            function_ref<uint64_t(FileId)> OfFile) {
  Hash All;
  while (Id != None) {
    const auto &[File, Line, Column, Offset, Length, Spelled] = M.Locs[Id];
    All.add(OfFile(File), Line, Column, Offset, Length);
    Id = Spelled;
  }
  return All;
}

static uint64_t digestOf(const File &F) { return Hash(F.Path, F.System); }

uint64_t digestOfLoc(const Module &M, LocId Id) {
  return digestOfLoc(M, Id,
                     [&](FileId File) { return digestOf(M.Files[File]); });
}

namespace {

class Digester {
public:
  explicit Digester(const Module &M);

  uint64_t of(const Symbol &S);

private:
  uint64_t loc(LocId Id) const { return Id == None ? 0 : Locs[Id]; }
  uint64_t nameOfType(TypeId Id) const {
    return Id == None ? 0 : TypeNames[Id];
  }
  uint64_t outline(const Type &T) const;
  uint64_t type(TypeId Id);
  uint64_t reference(const Instr &I);
  uint64_t code(FunctionId Id);

  const Module &M;
  std::vector<uint64_t> Locs, Names, TypeNames, Outlines, Types;
};

} // namespace

Digester::Digester(const Module &M) : M(M), Types(M.Types.size()) {
  std::vector<uint64_t> Files;
  for (const File &F : M.Files)
    Files.push_back(digestOf(F));
  for (LocId Id = 0; Id < M.Locs.size(); ++Id)
    Locs.push_back(
        digestOfLoc(M, Id, [&](FileId File) { return Files[File]; }));
  for (const Symbol &S : M.Symbols)
    Names.push_back(Hash(S.Name, S.Qualified, loc(S.Loc) * S.Name.empty()));
  for (const Type &T : M.Types)
    TypeNames.push_back(Hash(T.Name, T.Size));
  for (const Type &T : M.Types)
    Outlines.push_back(outline(T));
}

/// With other types by their names.
uint64_t Digester::outline(const Type &T) const {
  const auto &[Kind, Signed, Reference, ConstPointee, Trivial, Union, Library,
               Align, Size, Name, Tag, Element, Fields, Arguments, Hooks] = T;
  Hash All(Kind, Signed, Reference, ConstPointee, Trivial, Union, Library,
           Align, Size, Name, Tag, nameOfType(Element), Fields.size());
  for (const auto &[FieldName, Offset, FieldType] : Fields)
    All.add(FieldName, Offset, nameOfType(FieldType));
  for (const TypeId Argument : Arguments)
    All.add(nameOfType(Argument));
  for (const auto &[Role, Function] : Hooks)
    All.add(Role, Names[Function]);
  return All;
}

/// With all the types that it leads to.
uint64_t Digester::type(TypeId Id) {
  if (Id == None || Types[Id])
    return Id == None ? 0 : Types[Id];
  SmallSetVector<TypeId, 16> Reached;
  Reached.insert(Id);
  Hash All;
  for (size_t Index = 0; Index < Reached.size(); ++Index) {
    const Type &Next = M.Types[Reached[Index]];
    All.add(Outlines[Reached[Index]]);
    if (Next.Element != None)
      Reached.insert(Next.Element);
    for (const Field &Part : Next.Fields)
      Reached.insert(Part.Type);
    Reached.insert_range(Next.Arguments);
  }
  return Types[Id] = All;
}

uint64_t Digester::reference(const Instr &I) {
  if (I.Ref == None)
    return 0;
  switch (I.Kind) {
  case Op::Global:
  case Op::Call:
  case Op::Launch:
    return Names[I.Ref];
  case Op::String:
  case Op::Stop:
    return Hash(M.Strings[I.Ref]);
  case Op::Field:
    return Hash(M.Members[I.Ref].Name, type(M.Members[I.Ref].Class));
  default:
    return I.Ref + 1;
  }
}

uint64_t Digester::code(FunctionId Id) {
  if (Id == None)
    return 0;
  const auto [Owner, ArchDependent, Locals, Code, Arguments, Blocks] =
      M.Functions.load(Id);
  Hash All(ArchDependent, Locals.size(), Code.size());
  for (const auto &[Name, Type, Align, Loc, InMemory] : Locals)
    All.add(Name, type(Type), Align, loc(Loc), InMemory);
  for (const Instr &I : Code) {
    const auto &[Kind, Sub, Align, Type, A, B, Ref, Loc, First, Count, Imm] = I;
    const bool NamesString =
        I.isVirtualCall() ||
        (Kind == Op::Builtin && Builtin{Sub} == Builtin::Catches);
    All.add(Kind, Sub, Align, type(Type), A, B, reference(I), loc(Loc), Count,
            NamesString ? uint64_t{Hash(M.Strings[Imm])}
                        : static_cast<uint64_t>(Imm));
  }
  for (const auto &[Value, Type, Loc, Extent, Defaulted, Uncast] : Arguments)
    All.add(Value, type(Type), loc(Loc), Extent, Defaulted, type(Uncast));
  return All;
}

uint64_t Digester::of(const Symbol &S) {
  const auto &[Name, Qualified, Kind, Link, Runs, Lives, Defined, ExternC,
               Library, Exposed, Const, Method, Broken, DynamicInit,
               PureVirtual, Align, Type, Loc, Body, DeviceBody, Parameters,
               Entries, Digest, IdleCopy] = S;
  Hash All(Name, Qualified, Kind, Link, Runs, Lives, Defined, ExternC, Library,
           Exposed, Const, Method, Broken, DynamicInit, PureVirtual, Align,
           type(Type), loc(Loc), code(Body),
           DeviceBody == Body ? 1 : code(DeviceBody));
  for (const auto &[ParameterName, ParameterType] : Parameters)
    All.add(ParameterName, type(ParameterType));
  for (const auto &[Key, Function, Subobject, Overrider] : Entries)
    All.add(Key, Names[Function], Subobject, Overrider);
  return All;
}

void addDigests(Module &M) {
  Digester Digests(M);
  for (Symbol &S : M.Symbols)
    S.Digest = Digests.of(S);
  markIdleCopies(M);
}

} // namespace cuptr::ir
