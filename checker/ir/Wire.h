// The form in which the IR and the scan's records pass between processes, and
// into the cache and shards. Only the build that wrote it can read it.
//
// A record's layout is listed once, for both directions, in this namespace:
//
//   void fields(auto &IO, Is<Point> auto &P) { IO(P.X, P.Y); }
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/MathExtras.h"
#include <string>
#include <vector>

namespace cuptr::wire {

template <typename T, typename U>
concept Is = std::is_same_v<std::remove_const_t<T>, U>;
template <typename T>
concept Text = Is<T, std::string> || Is<T, llvm::StringRef>;

constexpr size_t LongestNumber = 10;

class Writer {
public:
  void operator()(const auto &...Items) { (put(Items), ...); }

  std::string Bytes;

private:
  void number(int64_t Value) {
    if (llvm::isInt<7>(Value))
      return Bytes.push_back(static_cast<char>(Value & 0x7F));
    uint8_t Buffer[LongestNumber];
    for (const uint8_t Byte :
         llvm::ArrayRef(Buffer, llvm::encodeSLEB128(Value, Buffer)))
      Bytes.push_back(static_cast<char>(Byte));
  }
  template <typename T> void put(const T &Item) {
    if constexpr (Is<T, uint32_t>) {
      number(static_cast<int32_t>(Item)); // ir::None takes one byte.
    } else if constexpr (std::is_scalar_v<T>) {
      number(static_cast<int64_t>(Item));
    } else if constexpr (Text<T>) {
      put(Item.size());
      Bytes += Item;
    } else {
      fields(*this, Item);
    }
  }
  template <typename T> void put(const std::vector<T> &Items) {
    put(Items.size());
    for (const T &Item : Items)
      put(Item);
  }
  /// These are hashes or bits, which no encoding makes shorter.
  void put(const std::vector<uint64_t> &Words) {
    put(llvm::StringRef(reinterpret_cast<const char *>(Words.data()),
                        Words.size() * sizeof(uint64_t)));
  }
};

/// A StringRef that is read points into the bytes.
class Reader {
public:
  explicit Reader(llvm::StringRef Bytes)
      : Next(Bytes.bytes_begin()), End(Bytes.bytes_end()) {}
  LLVM_ATTRIBUTE_ALWAYS_INLINE void operator()(auto &...Items) {
    (get(Items), ...);
  }

  llvm::StringRef rest() const { return llvm::toStringRef({Next, End}); }

  bool Failed = false;

private:
  LLVM_ATTRIBUTE_ALWAYS_INLINE int64_t number() {
    // Nearly every number has three bytes or fewer.
    if (LLVM_UNLIKELY(End - Next < 3))
      return longNumber();
    const uint8_t *At = Next;
    if (At[0] < 0x80) {
      Next += 1;
      return llvm::SignExtend64<7>(At[0]);
    }
    const uint64_t Low = (At[0] & 0x7F) | (At[1] & 0x7F) << 7;
    if (At[1] < 0x80) {
      Next += 2;
      return llvm::SignExtend64<14>(Low);
    }
    if (At[2] >= 0x80)
      return longNumber();
    Next += 3;
    return llvm::SignExtend64<21>(Low | At[2] << 14);
  }
  LLVM_ATTRIBUTE_NOINLINE int64_t longNumber() {
    const char *Problem = nullptr;
    unsigned Length = 0;
    const int64_t Value = llvm::decodeSLEB128(Next, &Length, End, &Problem);
    Failed |= Problem != nullptr;
    Next = Failed ? End : Next + Length;
    return Value;
  }
  /// Every item takes a byte at least, which bounds a count.
  size_t count() {
    const auto Count = static_cast<size_t>(number());
    Failed |= Count > rest().size();
    return Failed ? 0 : Count;
  }
  template <typename T> LLVM_ATTRIBUTE_ALWAYS_INLINE void get(T &Item) {
    if constexpr (std::is_scalar_v<T>) {
      Item = static_cast<T>(number());
    } else if constexpr (Text<T>) {
      const size_t Length = count();
      Item = rest().take_front(Length);
      Next += Length;
    } else {
      fields(*this, Item);
    }
  }
  template <typename T> void get(std::vector<T> &Items) {
    const size_t Count = count();
    Items.clear();
    Items.reserve(std::min<size_t>(Count, 1 << 18));
    while (Items.size() < Count && !Failed)
      get(Items.emplace_back());
    Items.shrink_to_fit();
  }
  void get(std::vector<uint64_t> &Words) {
    llvm::StringRef Bytes;
    get(Bytes);
    Words.resize(Bytes.size() / sizeof(uint64_t));
    std::copy_n(Bytes.data(), Words.size() * sizeof(uint64_t),
                reinterpret_cast<char *>(Words.data()));
  }

  const uint8_t *Next, *End;
};

std::string encode(const auto &...Values) {
  Writer Out;
  Out(Values...);
  return std::move(Out.Bytes);
}

/// Takes Values from the front of Bytes. False if these are cut short.
bool decodeNext(llvm::StringRef &Bytes, auto &...Values) {
  Reader In(Bytes);
  In(Values...);
  Bytes = In.rest();
  return !In.Failed;
}

/// False unless Bytes hold just such values.
bool decode(llvm::StringRef Bytes, auto &...Values) {
  return decodeNext(Bytes, Values...) && Bytes.empty();
}

} // namespace cuptr::wire
