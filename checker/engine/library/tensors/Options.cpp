// Devices, dtypes and TensorOptions. Each is kept in its object's own bytes, in
// a layout of ours.
#include "checker/engine/library/tensors/Tensor.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine::tensors {

/// What options hold where nothing is given.
constexpr int64_t NotGiven = -1;
constexpr int64_t Float = 6;

/// In the order of their bytes.
static constexpr const Value *Options::*Parts[] = {
    &Options::Device, &Options::Dtype, &Options::Pinned, &Options::Why};

TypeRef typeOf(const Actual &Given) {
  return Given.Type.is(TypeKind::Pointer) ? Given.Type.element() : Given.Type;
}

static StringRef nameOf(TypeRef Type) {
  return Type ? StringRef(Type->Tag).rsplit("::").second : "";
}

bool isTensor(TypeRef Type) {
  return Type &&
         is_contained({"at::Tensor", "at::TensorBase", "torch::stable::Tensor"},
                      StringRef(Type->Tag));
}

bool isOptional(TypeRef Type) {
  return Type && (Type->Tag == "std::optional" || Type->Tag == "c10::optional");
}

bool isArrayRef(TypeRef Type) {
  return Type && (Type->Tag == "c10::ArrayRef" ||
                  Type->Tag == "c10::HeaderOnlyArrayRef");
}

static bool namesDevice(TypeRef Type) {
  return is_contained({"Device", "DeviceType"}, nameOf(Type));
}

static bool namesDtype(TypeRef Type) {
  return is_contained({"ScalarType", "TypeMeta"}, nameOf(Type));
}

static bool namesAll(TypeRef Type) {
  return is_contained({"TensorOptions", "DeprecatedTypeProperties"},
                      nameOf(Type));
}

bool isOption(TypeRef Type) {
  return namesDevice(Type) || namesDtype(Type) || namesAll(Type) ||
         (isOptional(Type) && isOption(Type.argument(0)));
}

Guard equals(LibraryCall &C, const Value *V, int64_t Wanted) {
  return C.Make.Logic.negate(C.Make.isTrue(C.Make.offset(V, -Wanted)));
}

bool isCertainly(LibraryCall &C, const Value *V, int64_t Wanted) {
  return V && !V->isOpaque() &&
         C.Make.Logic.implies(C.S.Path, equals(C, V, Wanted));
}

static const Value *known(LibraryCall &C, const Value *V, Scalar Type) {
  V = C.Make.restrict(V, C.S.Path);
  return V->isOpaque() ? C.Make.unknown(Type, /*Uniform=*/true) : V;
}

static const Value *byteAt(LibraryCall &C, const Value *Address,
                           int64_t Offset = 0) {
  return known(C, C.Mem.load(C.S, C.Make.offset(Address, Offset), Tensor::Code),
               Tensor::Code);
}

Actual unwrap(LibraryCall &C, const Actual &Optional) {
  const TypeRef Type = typeOf(Optional);
  if (!isOptional(Type) || !Type.argument(0))
    return Optional;
  const TypeRef Inner = Type.argument(0);
  // The optional of PyTorch 2.1 and earlier has its flag before its value.
  const bool FlagLeads = Type->Tag == "c10::optional";
  auto At = [&](uint64_t Offset) {
    return C.Make.offset(Optional.Held, static_cast<int64_t>(Offset));
  };
  const Value *IsSet =
      C.Mem.load(C.S, At(FlagLeads ? 0 : Inner->Size), Tensor::Flag);
  if (isCertainly(C, IsSet, false))
    return {nullptr, Inner};
  const Value *Address = !isCertainly(C, IsSet, true)
                             ? C.Make.unknown(Scalar::pointer())
                         : FlagLeads ? At(Type->Size - Inner->Size)
                                     : Optional.Held;
  return {Inner.isObject() ? Address
                           : C.Mem.load(C.S, Address, Scalar::of(Inner)),
          Inner, Optional.Where};
}

const Poly *integerNamed(LibraryCall &C, StringRef Parameter) {
  const std::optional<Actual> Given = C.argument(Parameter);
  const Actual Inner = Given ? unwrap(C, *Given) : Actual{nullptr};
  if (!Inner.Held)
    return nullptr;
  const TypeRef Type = typeOf(Inner);
  const Value *V = Values::opaque();
  if (Type->Tag == "c10::Scalar")
    V = C.Mem.load(C.S, Inner.Held, Tensor::Count.Type);
  else if (!Type.isObject())
    V = handlers::valueOf(C, Inner);
  V = C.Make.restrict(V, C.S.Path);
  return V->only() ? V->only()
                   : C.Make.unknown(Tensor::Count.Type, true)->only();
}

/// For "cuda:0" and its kin.
static const Value *deviceNamed(LibraryCall &C, const Actual &Text) {
  const Value *Address = typeOf(Text).is(TypeKind::Record)
                             ? handlers::loadWord(C, C.S, Text.Held, 0)
                             : handlers::valueOf(C, Text);
  const StringRef Name = handlers::literalAt(C, Address).split(':').first;
  return Name == "cpu" || Name == "cuda"
             ? C.Make.constant(Name == "cpu" ? Cpu : Cuda)
             : C.Make.unknown(Tensor::Code, /*Uniform=*/true);
}

static Options optionsOf(LibraryCall &C, Actual Given, StringRef Parameter) {
  Given = unwrap(C, Given);
  const TypeRef Type = typeOf(Given);
  if (!Given.Held || !Type)
    return {};
  auto Number = [&] {
    return Type.isObject()
               ? byteAt(C, Given.Held)
               : known(C, handlers::valueOf(C, Given), Tensor::Code);
  };
  if (isTensor(Type)) {
    // The options of a tensor do not say that it is pinned.
    const Tensor Like = Tensor::at(C, Given.Held);
    return {Like.get(Tensor::Device), Like.get(Tensor::Dtype), nullptr,
            C.Make.constant(int64_t(Like.has(Tensor::Pinned, true)
                                        ? Reason::LostPinning
                                        : Reason::Unstated))};
  }
  Options Found;
  if (namesAll(Type))
    for (auto [Offset, Part] : enumerate(Parts))
      Found.*Part = byteAt(C, Given.Held, static_cast<int64_t>(Offset));
  else if (namesDevice(Type))
    Found = {Number(), nullptr, nullptr, C.Make.constant(0)};
  else if (namesDtype(Type))
    Found.Dtype = Number();
  else if (Type.is(TypeKind::Bool) && Parameter.starts_with("pin"))
    Found.Pinned = Number();
  else if (nameOf(Type) == "Backend")
    Found.Device = C.Make.unknown(Tensor::Code, /*Uniform=*/true);
  else if (nameOf(Type) == "basic_string" || Type->Name == "char" ||
           (Type->Element != ir::None && Type.element()->Name == "char"))
    Found.Device = deviceNamed(C, Given);
  return Found;
}

/// Later, and Earlier where that is not given.
static const Value *overridden(LibraryCall &C, const Value *Earlier,
                               const Value *Later) {
  if (!Later || Later->exactValue() == NotGiven)
    return Earlier;
  SmallVector<Alternative, 4> Choices;
  for (const Alternative &A : Later->Alternatives)
    if (!Earlier || A.Number->exactValue() != NotGiven)
      Choices.push_back(A);
    else
      for (const Alternative &B : Earlier->Alternatives)
        Choices.push_back({C.Make.Logic.both(A.When, B.When), B.Number});
  return C.Make.choice(Choices);
}

Options optionsIn(LibraryCall &C, size_t First, Options Base) {
  for (auto [Given, Parameter] :
       drop_begin(zip(C.Arguments, C.Callee->Parameters), First)) {
    const Options Next = optionsOf(C, Given, Parameter.Name);
    for (const auto Part : Parts)
      Base.*Part = overridden(C, Base.*Part, Next.*Part);
  }
  return Base;
}

static Options defaults(LibraryCall &C) {
  return {C.Make.constant(Cpu), C.Make.constant(Float), C.Make.constant(false)};
}

/// Whether devices or dtypes are the same. A guard relates each to a constant
/// and not to the other, so that a test of one tells of both.
static Guard areSame(LibraryCall &C, const Value *A, const Value *B,
                     ArrayRef<int64_t> Usual) {
  Guards &Logic = C.Make.Logic;
  if (A->exactValue() || B->exactValue())
    return A->exactValue() ? equals(C, B, *A->exactValue())
                           : equals(C, A, *B->exactValue());
  Guard Same = Never, Other = Always;
  for (const int64_t Code : Usual) {
    const Guard IsA = equals(C, A, Code), IsB = equals(C, B, Code);
    Same = Logic.either(Same, Logic.both(IsA, IsB));
    Other = Logic.both(Other, Logic.negate(Logic.either(IsA, IsB)));
  }
  const Guard Equal = C.Make.test(A, B, [&](const Poly *P, const Poly *Q) {
    return Logic.isZero(C.Make.Math.subtract(P, Q));
  });
  return Logic.either(Same, Logic.both(Other, Equal));
}

bool compareOptions(LibraryCall &C) {
  const StringRef Method = C.method();
  if ((Method != "operator==" && Method != "operator!=") ||
      C.Arguments.size() != 2)
    return false;
  const TypeRef Left = typeOf(C.Arguments[0]), Right = typeOf(C.Arguments[1]);
  const bool OfDevices = namesDevice(Left) && namesDevice(Right);
  if (!OfDevices && !(namesDtype(Left) && namesDtype(Right)))
    return false;
  const Options A = optionsOf(C, C.Arguments[0], ""),
                B = optionsOf(C, C.Arguments[1], "");
  Guards &Logic = C.Make.Logic;
  // Two GPUs may have different numbers.
  const Guard Same =
      OfDevices
          ? Logic.both(areSame(C, A.Device, B.Device, {Cpu, Cuda}),
                       Logic.either(equals(C, A.Device, Cpu), Logic.unknown()))
          : areSame(C, A.Dtype, B.Dtype, {});
  C.Result = C.Make.boolean(Method == "operator==" ? Same : Logic.negate(Same));
  return true;
}

static void store(LibraryCall &C, const Value *Address, TypeRef Type,
                  const Options &Given) {
  C.Mem.forget(C.S, C.Mem.resolve(C.S, Address),
               static_cast<int64_t>(Type->Size));
  if (!namesAll(Type))
    return C.Mem.store(C.S, Address,
                       namesDevice(Type) ? Given.Device : Given.Dtype,
                       Tensor::Code);
  for (auto [Offset, Part] : enumerate(Parts))
    C.Mem.store(C.S, C.Make.offset(Address, static_cast<int64_t>(Offset)),
                Given.*Part ? Given.*Part : C.Make.constant(NotGiven),
                Tensor::Code);
}

} // namespace cuptr::engine::tensors

namespace cuptr::engine::handlers {

using namespace tensors;

/// Each of these functions gathers what its arguments say, and yields the part
/// that its type asks for.
void tensorOptions(LibraryCall &C) {
  const StringRef Method = C.method();
  const TypeRef Self = C.Callee->Method ? typeOf(C.Arguments[0]) : TypeRef();
  const bool Constructs = Self && tensors::nameOf(Self) == Method;
  const TypeRef Type = Constructs ? Self : C.Details.ResultType.referent();
  const bool Asks = Method == "is_cuda" || Method == "is_cpu";
  if (!Asks && (!isOption(Type) || isOptional(Type)))
    return tensorFunction(C);
  C.claimArguments();

  Options Given =
      optionsIn(C, Constructs, namesAll(Type) ? Options() : defaults(C));
  if (Method == "CUDA" || Method == "CPU" || Method == "device_index" ||
      Method == "cuda" || Method == "cpu")
    Given.Device =
        C.Make.constant(Method.equals_insensitive("cpu") ? Cpu : Cuda);
  // `dtype<T>()` names its type in a way that the IR does not keep.
  if (none_of(drop_begin(C.Arguments, C.Callee->Method),
              [](const Actual &A) { return isOption(typeOf(A)); }) &&
      (Method == "dtype" ? namesAll(Type)
                         : Method == "Make" || Method == "TypeMeta"))
    Given.Dtype = C.Make.unknown(Tensor::Code, /*Uniform=*/true);

  C.Result = Values::opaque();
  if (Asks)
    C.Result = C.Make.boolean(
        equals(C, Given.Device, Method == "is_cuda" ? Cuda : Cpu));
  else if (Constructs || C.Details.ResultAddress)
    store(C, Constructs ? C.Arguments[0].Held : C.Details.ResultAddress, Type,
          Given);
  else if (Type.isObject())
    store(C, C.Result = C.newHandle(), Type, Given);
  else
    C.Result = namesDevice(Type) ? Given.Device : Given.Dtype;
}

void tensorScalar(LibraryCall &C) {
  C.claimArguments();
  C.Result = Values::opaque();
  const Value *Self = C.Arguments[0].Held;
  const bool IsInteger =
      C.Arguments.size() == 2 && C.Arguments[1].Type.is(TypeKind::Int);
  C.Mem.store(C.S, Self, IsInteger ? C.Arguments[1].Held : Values::opaque(),
              Tensor::Count.Type);
}

} // namespace cuptr::engine::handlers
