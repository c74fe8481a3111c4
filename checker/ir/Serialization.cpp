#include "checker/ir/Serialization.h"

#include "checker/ir/Verify.h"
#include "checker/ir/Wire.h"

using namespace llvm;

namespace cuptr::wire {

void fields(auto &IO, Is<ir::File> auto &F) {
  IO(F.Path, F.System, F.IncludedAt);
}
void fields(auto &IO, Is<ir::Loc> auto &L) {
  IO(L.File, L.Line, L.Column, L.Offset, L.Length, L.Spelled);
}
void fields(auto &IO, Is<ir::Field> auto &F) { IO(F.Name, F.Offset, F.Type); }
void fields(auto &IO, Is<ir::Hook> auto &H) { IO(H.Kind, H.Function); }
void fields(auto &IO, Is<ir::Type> auto &T) {
  IO(T.Kind, T.Signed, T.Reference, T.ConstPointee, T.Trivial, T.Union,
     T.Library, T.Align, T.Size, T.Name, T.Tag, T.Element, T.Fields,
     T.Arguments, T.Hooks);
}
void fields(auto &IO, Is<ir::Member> auto &M) {
  IO(M.Name, M.Class, M.Type, M.FileLocal, M.Hidden, M.Writers);
}
void fields(auto &IO, Is<ir::Parameter> auto &P) { IO(P.Name, P.Type); }
void fields(auto &IO, Is<ir::VirtualEntry> auto &E) {
  IO(E.Key, E.Function, E.Subobject, E.Overrider);
}
void fields(auto &IO, Is<ir::Symbol> auto &S) {
  IO(S.Name, S.Qualified, S.Kind, S.Link, S.Runs, S.Lives, S.Defined, S.ExternC,
     S.Library, S.Exposed, S.Const, S.Method, S.Broken, S.DynamicInit,
     S.PureVirtual, S.Align, S.Type, S.Loc, S.Body, S.DeviceBody, S.Parameters,
     S.Entries, S.Digest, S.IdleCopy);
}
void fields(auto &IO, Is<ir::Argument> auto &A) {
  IO(A.Value, A.Type, A.Loc, A.Extent, A.Defaulted, A.Uncast);
}

// An instruction uses few of its members. A head of two bytes has its kind, and
// a bit for each member that follows.
constexpr unsigned KindBits = 5, HeadBits = 14;
static_assert(ir::Op::Stop < ir::Op{1 << KindBits});

static void forEachMember(Is<ir::Instr> auto &I, auto Visit) {
  constexpr ir::Instr Blank;
  unsigned Bit = KindBits;
  Visit(Bit++, I.Sub != Blank.Sub, I.Sub);
  Visit(Bit++, I.Align != Blank.Align, I.Align);
  Visit(Bit++, I.Type != Blank.Type, I.Type);
  Visit(Bit++, I.A != Blank.A, I.A);
  Visit(Bit++, I.B != Blank.B, I.B);
  Visit(Bit++, I.Ref != Blank.Ref, I.Ref);
  Visit(Bit++, I.Loc != Blank.Loc, I.Loc);
  Visit(Bit++, I.NumArguments != 0, I.FirstArgument, I.NumArguments);
  Visit(Bit++, I.Imm != Blank.Imm, I.Imm);
}
static void fields(Writer &Out, const ir::Instr &I) {
  auto Head = static_cast<unsigned>(I.Kind);
  forEachMember(I, [&](unsigned Bit, bool IsSet, auto &...) {
    Head |= unsigned{IsSet} << Bit;
  });
  Out(SignExtend32<HeadBits>(Head));
  forEachMember(I, [&](unsigned, bool IsSet, auto &...Members) {
    if (IsSet)
      Out(Members...);
  });
}
static void fields(Reader &In, ir::Instr &I) {
  unsigned Head = 0;
  In(Head);
  I.Kind = static_cast<ir::Op>(Head % (1 << KindBits));
  forEachMember(I, [&](unsigned Bit, bool, auto &...Members) {
    if (Head >> Bit & 1)
      In(Members...);
  });
}

void fields(auto &IO, Is<ir::LocalVariable> auto &L) {
  IO(L.Name, L.Type, L.Align, L.Loc, L.InMemory);
}
void fields(auto &IO, Is<ir::Function> auto &F) {
  IO(F.Symbol, F.ArchDependent, F.Locals, F.Code, F.Arguments, F.Blocks);
}
void fields(auto &IO, Is<ir::Outline::Pairs::value_type> auto &P) {
  IO(P.first, P.second);
}
void fields(auto &IO, Is<ir::Outline::CallWithGlobals> auto &C) {
  IO(C.Callee, C.Arguments);
}
void fields(auto &IO, Is<ir::Outline> auto &O) {
  IO(O.Instructions, O.Blocks, O.Parameters, O.Named, O.Exposed, O.Assigned,
     O.Loaded, O.Stored, O.Copied, O.Callees, O.CallingBlocks, O.PassedTypes,
     O.CallsWithGlobals, O.HiddenCalls, O.Launches, O.HasUnreadCode);
}
void fields(auto &IO, Is<ir::FunctionTable::Entry> auto &E) {
  IO(E.Symbol, E.ArchDependent, E.Offset, E.Size, E.OutlineOffset, E.Checksum);
}
void fields(auto &IO, Is<ir::UnreadName> auto &N) { IO(N.Name, N.Loc); }
void fields(auto &IO, Is<ir::Module> auto &M) {
  IO(M.Path, M.QueriesPageableAccess, M.PerThreadStreams, M.Files, M.Locs,
     M.Types, M.Members, M.Strings, M.Symbols, M.UnreadNames);
  M.Functions.transferIndex(IO);
}
void fields(auto &IO, Is<ir::LinkName> auto &N) {
  IO(N.Name, N.Qualified, N.Symbol, N.Weak);
}
void fields(auto &IO, Is<ir::UnitSummary> auto &S) {
  IO(S.HasMain, S.Definitions, S.References, S.KernelNames);
}

} // namespace cuptr::wire

namespace cuptr::ir {

template <typename T> static Expected<T> read(StringRef Bytes) {
  T Result;
  if (!wire::decode(Bytes, Result))
    return createStringError("the IR is cut short or damaged");
  return Result;
}

// The tables, with their length, and then the code.
std::string serialise(const Module &M) {
  return wire::encode(wire::encode(M)).append(M.Functions.code());
}
std::string serialise(const Outline &Described) {
  return wire::encode(Described);
}
std::string serialise(const Function &F) { return wire::encode(F); }
std::string serialise(const UnitSummary &Summary) {
  return wire::encode(Summary);
}

std::optional<Function> readFunction(StringRef Bytes) {
  return expectedToOptional(read<Function>(Bytes));
}

Outline readOwnOutline(StringRef Bytes) {
  Outline Result;
  wire::decodeNext(Bytes, Result);
  return Result;
}

Expected<Module> readOwnModule(FunctionTable::Storage Fetch) {
  const std::string Start = Fetch(0, wire::LongestNumber);
  StringRef Rest = Start;
  uint64_t Length = 0;
  wire::decodeNext(Rest, Length);
  const uint64_t Tables = Start.size() - Rest.size();
  Expected<Module> M = read<Module>(Fetch(Tables, Length));
  if (M)
    M->Functions.setCode([=](uint64_t Offset, size_t Size) {
      return Fetch(Tables + Length + Offset, Size);
    });
  return M;
}

Expected<Module> readModule(StringRef Bytes) {
  StringRef Tables;
  wire::decodeNext(Bytes, Tables);
  Expected<Module> M = read<Module>(Tables);
  if (M)
    M->Functions.setCode(Bytes);
  if (M && !isWellFormed(*M))
    return createStringError("the IR is malformed");
  return M;
}

Expected<UnitSummary> readSummary(StringRef Bytes) {
  return read<UnitSummary>(Bytes);
}

} // namespace cuptr::ir
