// The places of one pointer. There are millions of these. Most have one place,
// which lies in the set itself, and most others are copies, which share theirs.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/bit.h"
#include <array>

namespace cuptr::engine::pointsto {

using PlaceId = uint32_t;

class PlaceSet {
public:
  PlaceSet() = default;
  explicit PlaceSet(PlaceId Only) : Words{InlineMark, Only} {}
  PlaceSet(const PlaceSet &Other) : Words(Other.Words) {
    if (Header *Block = shared())
      ++Block->Owners;
  }
  PlaceSet(PlaceSet &&Other) : Words(std::exchange(Other.Words, {})) {}
  PlaceSet &operator=(PlaceSet Other) {
    std::swap(Words, Other.Words);
    return *this;
  }
  ~PlaceSet() {
    if (Header *Block = shared(); Block && --Block->Owners == 0)
      ::operator delete(Block);
  }

  /// In rising order.
  const PlaceId *begin() const {
    return shared() ? shared()->ids() : &Words[1];
  }
  const PlaceId *end() const { return begin() + size(); }
  size_t size() const { return shared() ? shared()->Size : Words[0]; }
  bool empty() const { return identity() == 0; }
  /// The same for a set and its copies, while any of them lives.
  uint64_t identity() const { return llvm::bit_cast<uint64_t>(Words); }

  bool includes(const PlaceSet &Other) const;
  /// False if that changes nothing.
  bool add(const PlaceSet &Other);
  PlaceSet without(const PlaceSet &Other) const;

private:
  struct Header {
    uint32_t Owners = 1, Size = 0;
    PlaceId *ids() { return reinterpret_cast<PlaceId *>(this + 1); }
  };
  /// No address of a header has it in its low word.
  static constexpr uint32_t InlineMark = 1;
  static_assert(llvm::endianness::native == llvm::endianness::little);

  explicit PlaceSet(llvm::ArrayRef<PlaceId> Sorted);
  Header *shared() const {
    return Words[0] == InlineMark ? nullptr : llvm::bit_cast<Header *>(Words);
  }

  std::array<uint32_t, 2> Words{};
};

} // namespace cuptr::engine::pointsto
