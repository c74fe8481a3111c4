// Things that own memory or callables: realloc, std::shared_ptr, std::function.
#include "checker/engine/library/handlers/Handlers.h"

using namespace llvm;
using cuptr::ir::Hook;
using cuptr::ir::TypeKind;

namespace cuptr::engine::handlers {

void reallocate(LibraryCall &C) {
  const std::optional<Actual> Old = C.argument("pointer"),
                              Bytes = C.argument("bytes");
  const Model *Malloc = C.Ongoing.Whole.Library.find("malloc");
  if (!Old || !Bytes || !Malloc || !Malloc->Allocate)
    return;
  C.Result = C.allocate(&*Malloc->Allocate, Space::Pageable,
                        Bytes->Held->only(), "realloc");
  const Pointer From = C.operand(*Old).Address;
  if (!From.absent())
    C.Mem.copy(C.S, C.Mem.resolve(C.S, C.Result), From, nullptr);
  if (From.bad([](const Target &T) { return T.Memory > Space::Pageable; }))
    C.Result = C.Make.unknown(Scalar::pointer());
  C.release(*Old, "realloc", "realloc");
}

static const Value *loadWord(LibraryCall &C, State &S, const Value *Object,
                             int64_t Word) {
  return C.Make.restrict(
      C.Mem.load(S, C.Make.offset(Object, 8 * Word), Scalar::pointer()),
      S.Path);
}

static void storeWords(LibraryCall &C, const Value *Object,
                       ArrayRef<const Value *> Words) {
  for (auto [Index, Word] : enumerate(Words))
    C.Mem.store(C.S, C.Make.offset(Object, static_cast<int64_t>(8 * Index)),
                Word, Scalar::pointer());
}

/// Two words that stand for a callable: its code, and its closure or null.
static std::array<const Value *, 2> capture(LibraryCall &C,
                                            const Actual &Callable) {
  const TypeRef Type = Callable.Type.referent();
  if (!Type.isObject())
    return {valueOf(C, Callable), C.Make.constant(0)};
  const Entity *Code = hookOf(C, Type, Hook::CallOperator);
  if (!Code || !Code->HostBody || !Type->Trivial) {
    C.Ongoing.Unseen.handOver(C.S, Callable);
    return {C.Make.unknown(Scalar::pointer()), C.Make.constant(0)};
  }
  const Value *Closure = C.newHandle();
  C.Mem.copy(C.S, C.Mem.resolve(C.S, Closure),
             C.Mem.resolve(C.S, Callable.Held),
             C.Make.Math.constant(static_cast<int64_t>(Type->Size)));
  return {
      C.Make.addressOf(C.Ongoing.Variables.regionOf(*Code, C.Ongoing.side())),
      Closure};
}

static const Value *invoke(LibraryCall &C, State &S, const Value *Code,
                           const Value *Closure, ArrayRef<Actual> Arguments) {
  return C.Ongoing.split(
      S, Code->isOpaque() ? C.Make.unknown(Scalar::pointer()) : Code,
      [&](State &Part, const Alternative &A) {
        const Region *R = C.Make.regionOf(A.Number);
        if (!R || R->Memory != Space::Code) {
          Call Unknown = C.Details;
          Unknown.Arguments.assign(Arguments.begin(), Arguments.end());
          Unknown.Arguments.push_back({Closure});
          return C.Ongoing.Functions.callThrough(Part, Values::opaque(),
                                                 Unknown);
        }
        SmallVector<Actual, 4> All(size_t{(*R->Declared)->Method},
                                   {Closure, {}, C.Details.Where});
        append_range(All, Arguments);
        return callAdapted(C, Part, *R->Declared, All, C.Details.ResultAddress);
      });
}

void function(LibraryCall &C) {
  const StringRef Method = C.method();
  const Value *Self = C.Arguments[0].Held;
  const ArrayRef<Actual> Rest = C.Arguments.drop_front();
  C.claimArguments();
  if (Method == "operator()") {
    C.Result = invoke(C, C.S, loadWord(C, C.S, Self, 0),
                      loadWord(C, C.S, Self, 1), Rest);
  } else if ((Method == "function" || Method == "operator=") &&
             Rest.size() == 1) {
    if (Rest[0].Type.referent()->Tag == "std::function")
      storeWords(C, Self,
                 {loadWord(C, C.S, Rest[0].Held, 0),
                  loadWord(C, C.S, Rest[0].Held, 1)});
    else
      storeWords(C, Self, capture(C, Rest[0]));
    C.Result = Self;
  } else if (Method != "~function") {
    C.Result = C.Ongoing.Unseen.byLibrary(C.S, C.Callee, C.Details);
  }
}

namespace {

/// A shared pointer is its pointer and the address of a control block.
class SharedPointer {
public:
  SharedPointer(LibraryCall &C, const Value *Self, TypeRef Type)
      : C(C), Make(C.Make), Self(Self), Pointee(Type.argument(0)) {}

  void call(StringRef Method, ArrayRef<Actual> Arguments);
  /// The deleter is a callable, 0 for `delete`, or 1 if there is only a
  /// destructor.
  void own(const Value *Object, std::array<const Value *, 2> Deleter);

private:
  enum ControlWord : uint8_t { Count, Owned, DeleterCode, DeleterClosure };

  void initialize(ArrayRef<Actual> Arguments);
  void drop(const Value *Control);
  const Value *addToCount(State &S, const Value *Control, int64_t Change);

  LibraryCall &C;
  Values &Make;
  const Value *Self;
  TypeRef Pointee;
};

void SharedPointer::own(const Value *Object,
                        std::array<const Value *, 2> Deleter) {
  const Value *Control = C.newHandle();
  storeWords(C, Control, {Make.constant(1), Object, Deleter[0], Deleter[1]});
  storeWords(C, Self, {Object, Control});
}

const Value *SharedPointer::addToCount(State &S, const Value *Control,
                                       int64_t Change) {
  const Value *Total =
      Make.offset(C.Mem.load(S, Control, Scalar::size()), Change);
  C.Mem.store(S, Control, Total, Scalar::size());
  return Make.restrict(Total, S.Path);
}

void SharedPointer::drop(const Value *Control) {
  const Region *Block =
      Control->only() ? Make.regionOf(Control->only()) : nullptr;
  if (addToCount(C.S, Control, -1)->exactValue() != 0 || !Block ||
      Block->Kind != Region::Handle)
    return;
  const Actual Object{loadWord(C, C.S, Control, Owned), {}, C.Details.Where};
  const Value *Code = loadWord(C, C.S, Control, DeleterCode);
  if (!Code->exactValue()) {
    invoke(C, C.S, Code, loadWord(C, C.S, Control, DeleterClosure), Object);
    return;
  }
  const bool IsArray = Pointee.is(TypeKind::Array);
  if (!IsArray)
    destroy(C, C.S, Object.Held, Pointee);
  // A class with its own `operator new` has the `operator delete` to match.
  for (const Alternative &A : Object.Held->Alternatives)
    for (const Step *Move = A.History; Move; Move = Move->Previous)
      if (Move->Name.contains("operator new"))
        return;
  const StringRef Delete = IsArray ? "delete[]" : "delete";
  if (Code->exactValue() == 0 && C.S.Path != Never)
    C.release(Object, Delete, Delete);
}

void SharedPointer::initialize(ArrayRef<Actual> Arguments) {
  const Value *Null = Make.constant(0);
  if (Arguments.empty())
    return storeWords(C, Self, {Null, Null});
  const Actual &First = Arguments[0];
  if (First.Type.referent().is(TypeKind::Pointer))
    return own(valueOf(C, First), Arguments.size() > 1
                                      ? capture(C, Arguments[1])
                                      : std::array{Null, Null});
  if (!StringRef(First.Type.referent()->Tag).ends_with("shared_ptr")) {
    C.Ongoing.Unseen.handOver(C.S, First);
    return storeWords(
        C, Self,
        {Make.unknown(Scalar::pointer()), Make.unknown(Scalar::pointer())});
  }
  const Value *Object = Arguments.size() > 1 ? valueOf(C, Arguments[1])
                                             : loadWord(C, C.S, First.Held, 0);
  const Value *Control = loadWord(C, C.S, First.Held, 1);
  if (C.Callee.takesRvalue(1))
    storeWords(C, First.Held, {Null, Null});
  else
    addToCount(C.S, Control, 1);
  storeWords(C, Self, {Object, Control});
}

void SharedPointer::call(StringRef Method, ArrayRef<Actual> Arguments) {
  if (is_contained({"get", "operator->", "operator*"}, Method)) {
    C.Result = loadWord(C, C.S, Self, 0);
  } else if (Method == "operator[]") {
    const auto Stride =
        static_cast<int64_t>(C.Details.ResultType.referent()->Size);
    C.Result = Make.combine(loadWord(C, C.S, Self, 0), Arguments[0].Held,
                            C.S.Path, [&](const Poly *Base, const Poly *Index) {
                              return Make.Math.add(Base, Index, Stride);
                            });
  } else if (Method == "operator bool") {
    C.Result = Make.boolean(Make.isTrue(loadWord(C, C.S, Self, 0)));
  } else if (Method.starts_with("~")) {
    drop(loadWord(C, C.S, Self, 1));
  } else if (Method.ends_with("shared_ptr")) {
    initialize(Arguments);
  } else if (Method == "reset" || Method == "operator=") {
    const Value *Old = loadWord(C, C.S, Self, 1);
    initialize(Arguments);
    drop(Old);
    C.Result = Self;
  } else {
    C.Result = C.Ongoing.Unseen.byLibrary(C.S, C.Callee, C.Details);
  }
}

} // namespace

void sharedPointer(LibraryCall &C) {
  if (!C.Callee->Method || !C.Arguments[0].Type.element().argument(0))
    return;
  C.claimArguments();
  SharedPointer(C, C.Arguments[0].Held, C.Arguments[0].Type.element())
      .call(C.method(), C.Arguments.drop_front());
}

void makeShared(LibraryCall &C) {
  const TypeRef Type = C.Details.ResultType.argument(0);
  if (!C.Details.ResultAddress || !Type || !Type->Size)
    return;
  C.claimArguments();
  const Value *Object =
      C.allocate(nullptr, Space::Pageable,
                 C.Make.Math.constant(static_cast<int64_t>(Type->Size)),
                 "std::make_shared");
  construct(C, Object, Type, C.Arguments, C.Callee.takesRvalue(0));
  SharedPointer(C, C.Details.ResultAddress, C.Details.ResultType)
      .own(Object, {C.Make.constant(1), C.Make.constant(0)});
  C.Result = Values::opaque();
}

} // namespace cuptr::engine::handlers
