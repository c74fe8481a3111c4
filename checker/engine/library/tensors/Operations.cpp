// PyTorch's operators, and whatever else of it has no handler of its own.
#include "checker/engine/library/tensors/Tensor.h"

using namespace llvm;
using namespace cuptr::engine::tensors;
using cuptr::ir::TypeKind;

namespace cuptr::engine::handlers {

/// The tensors that an argument is or lists. Nothing if it may lead to others.
static std::optional<std::vector<Tensor>> tensorsIn(LibraryCall &C,
                                                    const Actual &Given) {
  constexpr int64_t LongestList = 16;
  const TypeRef Outer = typeOf(Given);
  if (!Outer)
    return std::nullopt;
  const bool IsOptional = isOptional(Outer);
  const bool IsList = isArrayRef(Outer) || Outer->Tag == "c10::IListRef";
  const TypeRef Element = IsOptional || IsList ? Outer.argument(0) : Outer;
  std::vector<Tensor> Found;
  if (!isTensor(Element)) {
    const bool IsPlain =
        Element && (isOption(Element) || Element->Tag == "c10::Scalar" ||
                    (!Element.isObject() && !Element.is(TypeKind::Pointer) &&
                     (IsOptional || IsList || Given.Type->Reference ||
                      !Given.Type.is(TypeKind::Pointer))));
    return IsPlain && (!Given.Type.is(TypeKind::Pointer) || Given.isReadOnly())
               ? std::optional(Found)
               : std::nullopt;
  }
  if (!IsList) {
    const Value *Object = unwrap(C, Given).Held;
    if (Object && Object != Given.Held)
      return std::nullopt;
    if (Object)
      Found.push_back(Tensor::at(C, Object));
    return Found;
  }
  const std::optional<int64_t> Length =
      C.Mem.load(C.S, C.Make.offset(Given.Held, 8), Scalar::size())
          ->exactValue();
  if (!Length || *Length > LongestList)
    return std::nullopt;
  const auto Stride = static_cast<int64_t>(Element->Size);
  for (const int64_t Index : seq(*Length))
    Found.push_back(Tensor::at(
        C, C.Make.offset(loadWord(C, C.S, Given.Held, 0), Stride * Index)));
  return Found;
}

namespace {

/// The tensors among a call's arguments.
struct Operands {
  explicit Operands(LibraryCall &C);
  /// Where a result lies. A number on the CPU may stand beside CUDA tensors.
  const Value *device() const;

  std::vector<Tensor> Tensors;
  /// The call with only those arguments that may lead to more.
  Call Rest;
  bool IsComplete = true;
};

} // namespace

Operands::Operands(LibraryCall &C) : Rest(C.Details) {
  C.claimArguments();
  for (Actual &Given : Rest.Arguments)
    if (const auto Found = tensorsIn(C, Given)) {
      for (const Tensor &T : *Found)
        Tensors.push_back(T);
      Given.Held = Values::opaque();
    } else {
      IsComplete = false;
    }
}

const Value *Operands::device() const {
  for (const Tensor &T : Tensors)
    if (T.has(Tensor::Device, Cuda))
      return T.C.Make.constant(Cuda);
  const Value *First =
      Tensors.empty() ? nullptr : Tensors[0].get(Tensor::Device);
  return IsComplete && all_of(Tensors,
                              [&](const Tensor &T) {
                                return T.get(Tensor::Device)->sameAs(First) ||
                                       (isCertainly(T.C, First, Cpu) &&
                                        T.has(Tensor::Device, Cpu));
                              })
             ? First
             : nullptr;
}

static bool hasOptions(const LibraryCall &C) {
  return any_of(C.Arguments, [](const Actual &Given) {
    const TypeRef Type = typeOf(Given);
    return isOption(Type) && !StringRef(Type->Name).contains("ScalarType");
  });
}

static void compute(LibraryCall &C, bool KeepsShape) {
  if (!C.Details.ResultAddress || !isTensor(C.Details.ResultType) ||
      hasOptions(C))
    return tensorFunction(C);
  const Operands Given(C);
  if (!Given.IsComplete || Given.Tensors.empty())
    return tensorFunction(C);
  const Tensor &First = Given.Tensors[0];
  const Tensor Made = Tensor::unknown(
      C, {.Device = Given.device(), .Pinned = C.Make.constant(false)});
  const bool HasOneShape =
      all_of(drop_begin(Given.Tensors), [&](const Tensor &T) {
        return First.sizes() && T.sizes() == First.sizes();
      });
  if (KeepsShape && HasOneShape) {
    Made.copyShape(First);
    if (!all_of(Given.Tensors, [](const Tensor &T) {
          return T.has(Tensor::Contiguous, true);
        }))
      Made.forgetStrides();
  }
  Made.allocate(Region::Unknown);
  operate(C, Given.Tensors, &Made);
  Made.yield();
}

void tensorElementwise(LibraryCall &C) { compute(C, /*KeepsShape=*/true); }

void tensorResult(LibraryCall &C) { compute(C, /*KeepsShape=*/false); }

void tensorUpdate(LibraryCall &C) {
  const Operands Given(C);
  if (Given.Tensors.empty() || !isTensor(typeOf(C.Arguments[0])))
    return tensorFunction(C);
  if (!Given.IsComplete)
    C.Ongoing.Unseen.byLibrary(C.S, C.Callee, Given.Rest);
  const Tensor &Self = Given.Tensors[0];
  const ArrayRef<Tensor> Others = ArrayRef(Given.Tensors).drop_front();
  const bool MayCross = any_of(Others, [&](const Tensor &T) {
    return !T.has(Tensor::Device, Cuda) || !Self.has(Tensor::Device, Cuda);
  });
  const Poly *NonBlocking = integerNamed(C, "non_blocking");
  operate(C, Others, &Self,
          MayCross && (!NonBlocking || NonBlocking->exactValue() != 1));
  C.Result = C.Arguments[0].Held;
  // The stable ABI returns another object, where ATen returns a reference.
  if (C.Details.ResultAddress)
    Self.yield();
}

void tensorResize(LibraryCall &C) {
  C.claimArguments();
  const Tensor Self = Tensor::at(C, C.Result = C.Arguments[0].Held);
  if (C.method() == "resize_") {
    shapeLike(Self, C.Arguments[1]);
  } else {
    Self.copyShape(Tensor::at(C, C.Arguments[1].Held));
    Self.makeContiguous();
  }
  if (integerNamed(C, "memory_format"))
    Self.forgetStrides();
  Self.grow();
}

void tensorDownload(LibraryCall &C) {
  operate(C, Operands(C).Tensors, nullptr, /*HostWaits=*/true);
}

/// `ITensorListRef` is kept as the `ArrayRef` that it is made from.
void tensorList(LibraryCall &C) {
  const TypeRef From =
      C.Arguments.size() == 2 ? typeOf(C.Arguments[1]) : TypeRef();
  if (!From ||
      !is_contained({"c10::ArrayRef", "std::initializer_list", "std::vector"},
                    StringRef(From->Tag)))
    return tensorFunction(C);
  C.claimArguments();
  C.Mem.copy(C.S, C.Mem.resolve(C.S, C.Arguments[0].Held),
             C.Mem.resolve(C.S, C.Arguments[1].Held), C.Make.Math.constant(16));
}

/// `at::Half` and its kin are read and written by their operators. False if the
/// call has none of them.
static bool useElements(LibraryCall &C) {
  auto IsElement = [](const Actual &Given) {
    const TypeRef Type = typeOf(Given);
    return Type && any_of(std::array{"c10::Half", "c10::BFloat16",
                                     "c10::complex", "c10::Float8_"},
                          [&](StringRef Name) {
                            return StringRef(Type->Tag).starts_with(Name);
                          });
  };
  if (none_of(C.Arguments, IsElement) ||
      any_of(C.Arguments, [](const Actual &A) { return isTensor(typeOf(A)); }))
    return false;
  for (auto [Position, Given] : enumerate(C.Arguments))
    if (IsElement(Given) && Given.Type.is(TypeKind::Pointer) &&
        (Given.Type->Reference || (Position == 0 && C.Callee->Method))) {
      const TypeRef Declared =
          C.Callee.type(C.Callee->Parameters[Position].Type);
      C.Ongoing.Events.access(C.S,
                              {.At = C.site(),
                               .Through = C.operand(Given),
                               .By = C.Ongoing.side(),
                               .Writes = !Declared->ConstPointee,
                               .Align = typeOf(Given)->Align,
                               .Type = typeOf(Given),
                               .Bytes = C.Make.Math.constant(
                                   static_cast<int64_t>(typeOf(Given)->Size))});
    }
  if (C.Details.ResultType && C.Details.ResultType->Reference)
    C.Result = C.Arguments[0].Held;
  return true;
}

/// An operator of ATen leaves its result where its operands are. The others
/// that give a tensor, such as `grad` and `_shape_as_tensor`, may not.
static bool keepsDevice(const LibraryCall &C) {
  StringRef Name = C.Callee.name();
  if (!Name.consume_front("at::") && !Name.consume_front("torch::"))
    return false;
  Name.consume_front("stable::");
  Name.consume_front("Tensor::");
  return !Name.contains("::") && !Name.starts_with("_") &&
         !Name.starts_with("q_") && !Name.contains("pin") &&
         !is_contained({"to", "toBackend", "toType", "type_as", "hip", "ve",
                        "vulkan", "metal", "meta"},
                       Name) &&
         !hasOptions(C);
}

/// How many tensors an object is made of, if it has nothing else.
static int64_t tensorsInResult(TypeRef Type) {
  const auto Count =
      static_cast<int64_t>(StringRef(Type->Name).count("Tensor"));
  const bool IsPlain = Type->Tag == "std::tuple" &&
                       StringRef(Type->Name).count('<') == 1 &&
                       Type->Size == 8 * static_cast<uint64_t>(Count);
  return isTensor(Type) ? 1 : IsPlain ? Count : 0;
}

void tensorFunction(LibraryCall &C) {
  if (useElements(C))
    return;
  const Operands Given(C);
  if (compareOptions(C))
    return;
  const StringRef Method = C.method();
  const TypeRef Type = C.Details.ResultType;
  const bool OnlyAsks = Given.IsComplete && C.Callee->Method &&
                        isTensor(typeOf(C.Arguments[0])) &&
                        (Type.is(TypeKind::Bool) || Type.is(TypeKind::Int));
  const bool MayWait =
      Method.contains_insensitive("sync") || Method.contains("Cache");
  if (OnlyAsks || (Given.IsComplete && Given.Tensors.empty() && !MayWait))
    return;

  Options Left;
  if (keepsDevice(C) && !Given.Tensors.empty()) {
    Left.Device = Given.device();
    if (all_of(Given.Tensors,
               [](const Tensor &T) { return T.has(Tensor::Pinned, false); }))
      Left.Pinned = C.Make.constant(false);
  }
  for (const Tensor &T : Given.Tensors)
    T.share();
  const bool StaysPut = Left.Device && Method.ends_with("_") &&
                        Method != "set_" && isTensor(typeOf(C.Arguments[0]));
  const Options Before = StaysPut ? Given.Tensors[0].options() : Options();
  // `set_`, `squeeze_` and the operators with an `out` change more than data.
  const bool MayReshape = Method.ends_with("_") || Method.contains("_out") ||
                          Method.starts_with("set_");
  for (auto [Argument, Parameter] : zip(C.Arguments, C.Callee->Parameters))
    if (const TypeRef Declared = C.Callee.type(Parameter.Type);
        isTensor(typeOf(Argument)) && Declared.is(TypeKind::Pointer) &&
        (!Declared->ConstPointee ||
         (MayReshape && is_contained({"this", "self", "out"}, Parameter.Name))))
      C.Mem.forgetReachable(C.S, Argument.Held, 8,
                            /*ReadOnly=*/Declared->ConstPointee,
                            C.unmodelled());
  C.Result = C.Ongoing.Unseen.byLibrary(C.S, C.Callee, Given.Rest);
  if (StaysPut) {
    const Tensor Self = Tensor::at(C, C.Result = C.Arguments[0].Held);
    Self.set(Tensor::Device, Before.Device);
    Self.set(Tensor::Pinned, Before.Pinned);
  } else if (Left.Device && C.Details.ResultAddress) {
    for (const int64_t Index : seq(tensorsInResult(Type))) {
      const Tensor Made = Tensor::unknown(C, Left);
      storeWords(C, C.Make.offset(C.Details.ResultAddress, 8 * Index),
                 Made.Description);
    }
  }
}

} // namespace cuptr::engine::handlers
