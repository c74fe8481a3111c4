// Sizes and strides, and the views that change only those.
#include "checker/engine/library/tensors/Tensor.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace cuptr::engine::handlers;

namespace cuptr::engine::tensors {

/// Past the sizes in a host array lies the tensor that they were taken from.
constexpr int64_t SourceOfSizes = 128;
constexpr StringLiteral SizesName = "sizes", StridesName = "strides";

static const Value *lengthOf(LibraryCall &C, const Actual &List) {
  return C.Make.restrict(
      C.Mem.load(C.S, C.Make.offset(List.Held, 8), Scalar::size()), C.S.Path);
}

std::optional<Sizes> sizesIn(LibraryCall &C, const Actual &List) {
  if (!isArrayRef(typeOf(List)) ||
      !typeOf(List).argument(0).is(ir::TypeKind::Int))
    return std::nullopt;
  const Poly *Length = lengthOf(C, List)->only();
  const Range Allowed =
      Length ? C.Make.Logic.rangeOf(Length, C.S.Path) : Range();
  if (!Allowed.isExact() || Allowed.Lo > MaxRank)
    return std::nullopt;
  // The elements are read as fields of an object that starts with them.
  const Tensor Elements{C, loadWord(C, C.S, List.Held, 0)};
  Sizes All;
  for (const int64_t Index : seq(Allowed.Lo))
    All.push_back(Elements.number({8 * Index}));
  return All;
}

void shapeLike(const Tensor &T, const Actual &List) {
  LibraryCall &C = T.C;
  if (const std::optional<Sizes> Lengths = sizesIn(C, List))
    return T.setShape(*Lengths);
  T.forgetShape();
  const Value *First = loadWord(C, C.S, List.Held, 0);
  if (const Region *R = C.Make.regionOf(First);
      R && R->Name == SizesName && First->only() == R->Address->Alone) {
    const Tensor Source{C, loadWord(C, C.S, First, SourceOfSizes)};
    if (lengthOf(C, List)->sameAs(Source.get(Tensor::Rank)))
      T.copyShape(Source);
  }
  T.makeContiguous();
}

const Value *hostArrayOf(const Tensor &T, bool Strides) {
  LibraryCall &C = T.C;
  const Value *Array = C.Make.addressOf(
      C.Make.newRegion({.Kind = Region::Allocated,
                        .Memory = Space::Pageable,
                        .Name = Strides ? StridesName : SizesName,
                        .Origin = C.site(),
                        .CreatedWhen = C.S.Path},
                       8));
  const Tensor Elements{C, Array};
  if (const std::optional<Sizes> Known = Strides ? T.strides() : T.sizes()) {
    for (auto [Index, Number] : enumerate(*Known))
      Elements.set({static_cast<int64_t>(8 * Index)}, Number);
    return Array;
  }
  for (const int64_t Index : seq(MaxRank))
    Elements.set({8 * Index}, T.get(Strides ? T.stride(Index) : T.size(Index)));
  const Tensor Snapshot = Tensor::unknown(C);
  Snapshot.copyShape(T);
  storeWords(C, C.Make.offset(Array, 8 * SourceOfSizes), Snapshot.Description);
  return Array;
}

namespace {

class View {
public:
  explicit View(LibraryCall &C)
      : C(C), Math(C.Make.Math), Source(Tensor::at(C, C.Arguments[0].Held)),
        Made(Source.view()), Lengths(Source.sizes()), Steps(Source.strides()) {}
  void make();

private:
  /// The dimension that a parameter names, counted from the start.
  std::optional<size_t> dimension(StringRef Parameter, size_t Extra = 0);
  void skip(size_t Dimension, const Poly *Elements);
  /// A negative index counts from the end.
  const Poly *position(const Poly *Index, size_t Dimension);
  bool cut(StringRef Method);
  bool reorder(StringRef Method);
  void reshape(StringRef Method);

  LibraryCall &C;
  Algebra &Math;
  Tensor Source, Made;
  std::optional<Sizes> Lengths, Steps;
};

} // namespace

std::optional<size_t> View::dimension(StringRef Parameter, size_t Extra) {
  const Poly *Given = integerNamed(C, Parameter);
  const std::optional<int64_t> Index = Given ? Given->exactValue() : 0;
  const auto Rank = static_cast<int64_t>(Lengths->size() + Extra);
  if (!Index || *Index < -Rank || *Index >= Rank)
    return std::nullopt;
  return *Index < 0 ? *Index + Rank : *Index;
}

const Poly *View::position(const Poly *Index, size_t Dimension) {
  return Index->Bounds.Hi < 0 ? Math.add(Index, (*Lengths)[Dimension]) : Index;
}

void View::skip(size_t Dimension, const Poly *Elements) {
  Made.set(Tensor::Offset,
           Math.add(Source.number(Tensor::Offset),
                    Math.apply(Operation::Mul, Elements, (*Steps)[Dimension])));
}

/// `narrow`, `slice`, `select` and `[]`.
bool View::cut(StringRef Method) {
  const std::optional<size_t> Along = Lengths ? dimension("dim") : std::nullopt;
  if (!Along)
    return false;
  const Poly *&Length = (*Lengths)[*Along];
  if (const Poly *Index = integerNamed(C, "index")) {
    skip(*Along, position(Index, *Along));
    Lengths->erase(Lengths->begin() + *Along);
    Steps->erase(Steps->begin() + *Along);
    return true;
  }
  const Poly *Given = integerNamed(C, "start");
  const Poly *Begin = Given ? position(Given, *Along) : Math.constant(0);
  skip(*Along, Begin);
  if (Method == "narrow") {
    Length = integerNamed(C, "length");
    return Length;
  }
  const Poly *End = integerNamed(C, "end"), *Step = integerNamed(C, "step");
  End = End ? position(End, *Along) : Length;
  // `slice` stops at the end, however far it is told to go.
  const Range Beyond =
      C.Make.Logic.rangeOf(Math.subtract(End, Length), C.S.Path);
  if (!Step || !Step->exactValue() || Step->Constant < 1 ||
      (Beyond.Lo < 0 && Beyond.Hi > 0))
    return false;
  Length =
      Math.apply(Operation::FloorDiv,
                 Math.add(Math.subtract(Beyond.Hi <= 0 ? End : Length, Begin),
                          Step->Constant - 1),
                 Step);
  (*Steps)[*Along] = Math.scale((*Steps)[*Along], Step->Constant);
  return Length->Bounds.Hi >= 0;
}

bool View::reorder(StringRef Method) {
  if (!Lengths)
    return false;
  if (Method == "unsqueeze") {
    const std::optional<size_t> At = dimension("dim", 1);
    if (At) {
      Steps->insert(Steps->begin() + *At, Math.constant(1));
      Lengths->insert(Lengths->begin() + *At, Math.constant(1));
    }
    return At.has_value();
  }
  auto Order = to_vector(seq(Lengths->size()));
  if (Method == "t") {
    std::ranges::reverse(Order);
  } else if (Method == "transpose") {
    const std::optional<size_t> A = dimension("dim0"), B = dimension("dim1");
    if (!A || !B)
      return false;
    std::swap(Order[*A], Order[*B]);
  } else {
    const std::optional<Sizes> Given = sizesIn(C, C.Arguments.back());
    if (!Given || Given->size() != Order.size())
      return false;
    const auto Rank = static_cast<int64_t>(Order.size());
    for (auto [From, Index] : zip(Order, *Given)) {
      if (!Index->isConstant() || Index->Constant < -Rank)
        return false;
      From = (Index->Constant + Rank) % Rank;
    }
  }
  for (Sizes *Table : {&*Lengths, &*Steps})
    *Table =
        map_to_vector<4>(Order, [&](size_t From) { return (*Table)[From]; });
  return true;
}

/// The elements stay as many, and in their order.
void View::reshape(StringRef Method) {
  const Value *Total = Source.count(),
              *IsDense = Source.get(Tensor::Contiguous);
  const Actual &Last = C.Arguments.back();
  std::optional<Sizes> Wanted;
  if (Method.ends_with("_as"))
    Wanted = Tensor::at(C, Last.Held).sizes();
  else if (Method == "view" || Method == "reshape")
    Wanted = sizesIn(C, Last);
  else if (Method == "flatten" && Last.Defaulted && C.Arguments[1].Defaulted)
    Wanted = Sizes{Math.constant(-1)};

  Made.forgetShape();
  Made.set(Tensor::Count, Total);
  if (Wanted) {
    const Poly *Others = Math.constant(1);
    for (const Poly *Length : *Wanted)
      if (Length->exactValue() != -1)
        Others = Math.apply(Operation::Mul, Others, Length);
    llvm::replace(
        *Wanted, Math.constant(-1),
        Math.apply(Operation::FloorDiv, Made.number(Tensor::Count), Others));
    Made.setShape(*Wanted);
  }
  if (!Source.has(Tensor::Contiguous, true))
    Made.forgetStrides();
  Made.set(Tensor::Count, Total);
  Made.set(Tensor::Contiguous, IsDense);
}

void View::make() {
  const StringRef Method = C.method();
  const bool Cuts =
      is_contained({"narrow", "slice", "select", "operator[]"}, Method);
  if (is_contained(
          {"view", "view_as", "reshape", "reshape_as", "flatten", "squeeze"},
          Method)) {
    reshape(Method);
  } else if (Cuts ? cut(Method)
                  : is_contained({"t", "transpose", "permute", "unsqueeze"},
                                 Method) &&
                        reorder(Method)) {
    Made.setShape(*Lengths, *Steps);
  } else if (!is_contained({"detach", "alias", "data"}, Method)) {
    Made.forgetShape();
    if (Cuts || Method == "as_strided" || Method == "diagonal")
      Made.set(Tensor::Offset, static_cast<const Poly *>(nullptr));
    else if (!Method.starts_with("expand"))
      Made.set(Tensor::Count, Source.count());
  }
  Made.yield();
}

} // namespace cuptr::engine::tensors

namespace cuptr::engine::handlers {

using namespace tensors;

/// Whether the call asks for one dimension, and no one stride can serve for it.
static bool mustCopyToFlatten(const Tensor &Source) {
  LibraryCall &C = Source.C;
  const std::optional<Sizes> Lengths = Source.sizes(), Steps = Source.strides(),
                             Wanted = C.method() == "reshape"
                                          ? sizesIn(C, C.Arguments.back())
                                          : std::nullopt;
  const bool Flattens = Wanted ? Wanted->size() == 1
                               : C.method() == "flatten" &&
                                     C.Arguments[1].Defaulted &&
                                     C.Arguments.back().Defaulted;
  if (!Flattens || !Lengths || !Steps ||
      any_of(*Lengths,
             [](const Poly *Length) { return Length->Bounds.Lo < 2; }))
    return false;
  Algebra &Math = C.Make.Math;
  return any_of(
      seq<size_t>(1, std::max<size_t>(Lengths->size(), 1)), [&](size_t Inner) {
        const Poly *Span =
            Math.apply(Operation::Mul, (*Steps)[Inner], (*Lengths)[Inner]);
        return !Math.subtract((*Steps)[Inner - 1], Span)->Bounds.contains(0);
      });
}

static void flattenByCopy(const Tensor &Source) {
  LibraryCall &C = Source.C;
  C.claimArguments();
  Options Same = Source.options();
  Same.Pinned = C.Make.constant(false);
  const Tensor Made = Tensor::unknown(C, Same);
  Made.setShape(Source.number(Tensor::Count));
  Made.allocate(Region::Unknown);
  operate(C, Source, &Made);
  Made.yield();
}

void tensorView(LibraryCall &C) {
  const StringRef Method = C.method();
  const bool MayCopy = Method.starts_with("reshape") || Method == "flatten";
  if (MayCopy && isTensor(C.Details.ResultType) &&
      isTensor(typeOf(C.Arguments[0])))
    if (const Tensor Source = Tensor::at(C, C.Arguments[0].Held);
        mustCopyToFlatten(Source))
      return flattenByCopy(Source);
  // An index may be a tensor, and `view` may change the dtype.
  if (!C.Details.ResultAddress || !isTensor(C.Details.ResultType) ||
      !isTensor(typeOf(C.Arguments[0])) ||
      (MayCopy &&
       !Tensor::at(C, C.Arguments[0].Held).has(Tensor::Contiguous, true)) ||
      any_of(C.Arguments.drop_front(), [&](const Actual &Given) {
        return isOption(typeOf(Given)) ||
               (isTensor(typeOf(Given)) && !Method.ends_with("_as"));
      }))
    return tensorFunction(C);
  C.claimArguments();
  View(C).make();
}

} // namespace cuptr::engine::handlers
