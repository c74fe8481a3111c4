#include "checker/engine/state/Flags.h"

#include "checker/engine/state/Offsets.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

/// A region with more constants than this is a table.
constexpr size_t MaxFlagsPerRegion = 64;

void Flags::noteWrite(const Target &At, int64_t Offset, const Value *V,
                      Scalar Type) {
  if (At.Base->Memory != Space::Pageable)
    return;
  Flag New{.When = At.When};
  if (const auto *Copied = Reads.find(V); Copied != Reads.end())
    New = Copied->second;
  else if (Type.Kind == TypeKind::Int || Type.Kind == TypeKind::Bool)
    New.Former = V->exactValue();
  if (!New.Former && !Written.contains(At.Base))
    return;
  auto &List = Written[At.Base];
  erase_if(List, [&](const auto &Old) { return Old.first == Offset; });
  if (New.Former && List.size() < MaxFlagsPerRegion)
    List.emplace_back(Offset, New);
}

void Flags::noteLoss(const Region *In, Range Offsets, bool Meant) {
  auto List = Written.find(In);
  if (List == Written.end())
    return;
  erase_if(List->second, [&](const auto &Old) {
    return Meant && Offsets.contains(Old.first);
  });
  for (auto &[Offset, Old] : List->second)
    if (Offsets.contains(Offset) && !Old.LostAt)
      Old.LostAt = Make.Math.now();
}

std::optional<Flags::Flag> Flags::lostFlagAt(const Target &At,
                                             const Value *Loaded,
                                             bool MayBeCount) const {
  if (At.Base->Kind == Region::Symbolic && LatestSkip && !MayBeCount)
    return Flag{.LostAt = std::min(LatestSkip, At.Base->Address->Born)};
  auto List = Written.find(At.Base);
  if (List == Written.end())
    return std::nullopt;
  for (auto [Offset, Found] : List->second) {
    // A value that is still known, though it varies, was not lost.
    if (Offset != constantOffset(At) ||
        (!Found.LostAt && !At.Base->Untracked) ||
        any_of(Loaded->Alternatives, [&](const Alternative &A) {
          return A.Number->isConstant() && A.Number->Constant != Found.Former;
        }))
      continue;
    Found.LostAt = Found.LostAt ? Found.LostAt : Make.Math.now();
    Found.MayBeCount = MayBeCount;
    return Found;
  }
  return std::nullopt;
}

const Value *Flags::noteRead(const Pointer &From, const Value *Loaded,
                             TypeRef Type) {
  const Target *At = !Loaded->exactValue() &&
                             (Type.is(TypeKind::Int) || Type.is(TypeKind::Bool))
                         ? From.single()
                         : nullptr;
  const std::optional<Flag> Lost =
      At && At->Base
          ? lostFlagAt(*At, Loaded, Type.is(TypeKind::Int) && Type->Tag.empty())
          : std::nullopt;
  if (!Lost)
    return Loaded;
  if (Loaded->isOpaque())
    Loaded = Make.unknown(Scalar::of(Type));
  Reads.try_emplace(Loaded, *Lost);
  return Loaded;
}

bool Flags::needsChange(Guard Path, const Value *Read, const Flag &Lost) {
  if (!Lost.Former)
    return Make.Logic.without(Path, 0, [&](const Poly *Subject) {
      return Subject == Read->only();
    }) != Path;
  auto MayDifferBy = [&](int64_t Difference) {
    const Value *Number = Make.offset(Make.constant(*Lost.Former), Difference);
    return Make.Logic.overlap(
        Path, Make.test(Read, Number, [&](const Poly *A, const Poly *B) {
          return Make.Logic.isZero(Make.Math.subtract(A, B));
        }));
  };
  if (MayDifferBy(0) || !Make.Logic.implies(Path, Lost.When))
    return false;
  // A flag is compared for equality, and a count by size.
  return !Lost.MayBeCount || (MayDifferBy(-1) && MayDifferBy(1)) ||
         any_of(Read->Alternatives, [&](const Alternative &A) {
           return !A.Number->isConstant() &&
                  Make.Logic.rangeOf(A.Number, Path).isExact();
         });
}

bool Flags::castDoubtOn(Guard Path, const Region &Memory) {
  return any_of(Reads, [&](const auto &Read) {
    return Memory.Family->Address->Born < Read.second.LostAt &&
           needsChange(Path, Read.first, Read.second);
  });
}

} // namespace cuptr::engine
