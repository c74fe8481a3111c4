// Evaluates the expressions in a model against a call's arguments.
#include "checker/engine/library/LibraryCall.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

std::optional<Actual> LibraryCall::argument(StringRef Name) {
  const std::optional<size_t> Position =
      Row.position(Name, *Callee.Declaration);
  if (!Position || *Position >= Arguments.size())
    return std::nullopt;
  Named.set(*Position);
  Actual Given = Arguments[*Position];
  Given.Held = Make.restrict(Given.Held, S.Path);
  if (Given.Defaulted)
    Given.Where = Details.Where;
  return Given;
}

static bool findField(TypeRef &Record, StringRef Name, int64_t &Offset) {
  for (const ir::Field &Field : Record->Fields) {
    TypeRef Inner = Record.other(Field.Type);
    int64_t Total = Offset + static_cast<int64_t>(Field.Offset);
    if (Field.Name == Name ||
        (Field.Name.empty() && findField(Inner, Name, Total))) {
      Record = Inner;
      Offset = Total;
      return true;
    }
  }
  return false;
}

std::optional<LibraryCall::Place>
LibraryCall::locate(const Formula::Factor &Path) {
  std::optional<Actual> Given = argument(Path.Name);
  if (!Given)
    return std::nullopt;
  Place At{*Given, Given->Type.isObject() ? Given->Held : nullptr};
  auto Follow = [&] {
    if (!At.Contents.Type.is(TypeKind::Pointer))
      return false;
    At.Address = At.Address ? Mem.load(S, At.Address, Scalar::pointer())
                            : At.Contents.Held;
    At.Contents.Type = At.Contents.Type.element();
    return true;
  };
  for (const std::string &Field : Path.Fields) {
    Follow();
    int64_t Offset = 0;
    if (!At.Address || !findField(At.Contents.Type, Field, Offset))
      return std::nullopt;
    At.Address = Make.offset(At.Address, Offset);
  }
  if (Path.Dereferenced && !Follow())
    return std::nullopt;
  if (Path.Dereferenced || !Path.Fields.empty())
    At.Contents.Extent = ToEnd;
  return At;
}

/// What a `void *` is said to point to can only be a pointer.
static Scalar storedAs(TypeRef Type) {
  return Type->Size && !Type.isObject() ? Scalar::of(Type) : Scalar::pointer();
}

std::optional<Actual> LibraryCall::evaluate(const Formula &Expression) {
  std::optional<Actual> Sum;
  for (const auto &Factors : Expression.Products) {
    std::optional<Actual> Product;
    for (const Formula::Factor &Factor : Factors) {
      Actual Next{Make.constant(Factor.Number), {}, Details.Where};
      if (!Factor.Name.empty()) {
        const std::optional<Place> At = locate(Factor);
        if (!At)
          return std::nullopt;
        Next = At->Contents;
        if (At->Address)
          Next.Held =
              Next.Type.isObject()
                  ? At->Address
                  : Make.restrict(Mem.load(S, At->Address, storedAs(Next.Type)),
                                  S.Path);
      }
      if (Product)
        Product->Held =
            Make.combine(Product->Held, Next.Held, S.Path,
                         [&](const Poly *A, const Poly *B) {
                           return Make.Math.apply(Operation::Mul, A, B);
                         });
      else
        Product = Next;
    }
    if (Sum)
      Sum->Held = Make.combine(
          Sum->Held, Product->Held, S.Path,
          [&](const Poly *A, const Poly *B) { return Make.Math.add(A, B); });
    else
      Sum = Product;
  }
  return Sum;
}

const Poly *LibraryCall::number(const Formula &Expression) {
  const std::optional<Actual> Found = evaluate(Expression);
  return Found ? Found->Held->only() : nullptr;
}

void LibraryCall::assign(const Formula &Where, const Value *V,
                         bool IsAllocation) {
  if (Where.is("return")) {
    Result = V;
    return;
  }
  std::optional<Place> At = Where.path() ? locate(*Where.path()) : std::nullopt;
  if (At && !At->Address && At->Contents.Type && At->Contents.Type->Reference)
    At = Place{
        {.Type = At->Contents.Type.element(), .Where = At->Contents.Where},
        At->Contents.Held};
  if (!At || !At->Address)
    return Make.lose(V);
  const Access Write{
      .At = site(),
      .Through = {Mem.resolve(S, At->Address), At->Contents.Where},
      .By = Ongoing.side(),
      .Writes = true,
      .Api = Callee.name(),
      .NullAllowed = !IsAllocation,
      .ReceivesAllocation = IsAllocation,
      .IsPointerToPointer =
          At->Contents.Uncast.is(TypeKind::Pointer) &&
          At->Contents.Uncast.element().is(TypeKind::Pointer)};
  Ongoing.Events.access(S, Write);
  const Target *Variable = Write.Through.Address.single();
  // If this is a by-value copy of an unallocated pointer, its owner will want
  // to know.
  if (IsAllocation && Variable && Variable->Base->Kind == Region::Variable)
    if (const Pointer Old =
            Mem.resolve(S, Mem.load(S, At->Address, Scalar::pointer()));
        Old.absent() && Old.absent()->History &&
        Old.absent()->History->Kind == Step::Passed) {
      Remarks &Noted = Mem.change(S, *Old.absent()->Base).Noted;
      Noted.MissedAllocation = site();
      Noted.MissedAllocator = Callee.name();
    }
  Mem.store(S, Write.Through.Address, V,
            V->holdsPointer() ? Scalar::pointer()
                              : storedAs(At->Contents.Type));
}

} // namespace cuptr::engine
