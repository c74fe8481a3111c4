#include "checker/engine/pointsto/PlaceSet.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

using namespace llvm;

namespace cuptr::engine::pointsto {

PlaceSet::PlaceSet(ArrayRef<PlaceId> Sorted) {
  if (Sorted.size() == 1) {
    Words = {InlineMark, Sorted[0]};
  } else if (!Sorted.empty()) {
    auto *Block =
        new (::operator new(sizeof(Header) + Sorted.size() * sizeof(PlaceId)))
            Header{.Size = static_cast<uint32_t>(Sorted.size())};
    llvm::copy(Sorted, Block->ids());
    Words = bit_cast<decltype(Words)>(Block);
  }
}

bool PlaceSet::includes(const PlaceSet &Other) const {
  if (Other.empty() || Words == Other.Words)
    return true;
  return Other.size() == 1
             ? binary_search(*this, *Other.begin())
             : Other.size() <= size() && std::ranges::includes(*this, Other);
}

bool PlaceSet::add(const PlaceSet &Other) {
  if (includes(Other))
    return false;
  if (Other.includes(*this)) {
    *this = Other;
    return true;
  }
  SmallVector<PlaceId, 512> Both;
  Both.resize_for_overwrite(size() + Other.size());
  *this = PlaceSet(ArrayRef(
      Both.data(), std::ranges::set_union(*this, Other, Both.data()).out));
  return true;
}

PlaceSet PlaceSet::without(const PlaceSet &Other) const {
  if (Other.empty())
    return *this;
  if (Words == Other.Words)
    return {};
  SmallVector<PlaceId, 512> Rest;
  Rest.resize_for_overwrite(size());
  return PlaceSet(ArrayRef(
      Rest.data(), std::ranges::set_difference(*this, Other, Rest.data()).out));
}

} // namespace cuptr::engine::pointsto
