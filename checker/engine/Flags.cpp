#include "checker/engine/Flags.h"

#include "checker/engine/Offsets.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

/// A region with more constants than this is a table.
constexpr size_t MaxFlagsPerRegion = 64;

void Flags::noteWrite(const Target &At, int64_t Offset, const Value *V,
                      Scalar Type) {
  if (At.Base->Memory != Space::Pageable)
    return;
  const std::optional<int64_t> Number =
      Type.Kind == TypeKind::Int || Type.Kind == TypeKind::Bool
          ? V->exactValue()
          : std::nullopt;
  if (!Number && !Constants.contains(At.Base))
    return;
  auto &List = Constants[At.Base];
  auto *Old = find_if(List, [&](const Known &K) { return K.Offset == Offset; });
  if (Old == List.end()) {
    if (Number && List.size() < MaxFlagsPerRegion)
      List.push_back({Offset, *Number, At.When});
  } else if (Number && (Old->Number == *Number ||
                        Make.Logic.implies(Old->When, At.When))) {
    *Old = {Offset, *Number, At.When};
  } else {
    List.erase(Old);
  }
}

void Flags::noteLoss(const Region *In, Range Offsets, bool Meant) {
  auto List = Constants.find(In);
  if (List == Constants.end())
    return;
  erase_if(List->second, [&](Known &K) {
    if (!Offsets.contains(K.Offset))
      return false;
    if (!K.LostAt)
      K.LostAt = Make.Math.now();
    return Meant;
  });
}

const Value *Flags::noteRead(const Pointer &From, const Value *Loaded,
                             TypeRef Type) {
  if (Loaded->exactValue() ||
      (!Type.is(TypeKind::Int) && !Type.is(TypeKind::Bool)))
    return Loaded;
  const Target *At = From.single();
  auto List = At ? Constants.find(At->Base) : Constants.end();
  if (List == Constants.end())
    return Loaded;
  const auto *Former = find_if(List->second, [&](const Known &K) {
    return K.Offset == constantOffset(*At);
  });
  // A value that is still known, though it varies, was not lost.
  if (Former == List->second.end() ||
      (!Former->LostAt && !At->Base->Untracked) ||
      any_of(Loaded->Alternatives, [&](const Alternative &A) {
        return A.Number->isConstant() && A.Number->Constant != Former->Number;
      }))
    return Loaded;
  if (Loaded->isOpaque())
    Loaded = Make.unknown(Scalar::of(Type));
  Reads.try_emplace(Loaded,
                    Lost{Former->Number,
                         Former->LostAt ? Former->LostAt : Make.Math.now(),
                         Type->Size > 1 && Type->Tag.empty()});
  return Loaded;
}

bool Flags::needsUnseenChange(Guard Path, const Region &Memory) {
  return any_of(Reads, [&](const auto &Read) {
    const auto &[Flag, Former] = Read;
    auto MayBe = [&](int64_t Difference) {
      const Value *Number =
          Make.offset(Make.constant(Former.Number), Difference);
      return Make.Logic.overlap(
          Path, Make.test(Flag, Number, [&](const Poly *A, const Poly *B) {
            return Make.Logic.isZero(Make.Math.subtract(A, B));
          }));
    };
    if (Memory.Family->Address->Born >= Former.At || MayBe(0))
      return false;
    // A flag is compared for equality, and a count by size.
    return !Former.IsPlainInteger || (MayBe(-1) && MayBe(1)) ||
           any_of(Flag->Alternatives, [&](const Alternative &A) {
             return !A.Number->isConstant() &&
                    Make.Logic.rangeOf(A.Number, Path).isExact();
           });
  });
}

} // namespace cuptr::engine
