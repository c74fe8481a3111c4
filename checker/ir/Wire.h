// The form in which the IR and the scan's records pass between processes, and
// into the cache and shards. Only the build that wrote it can read it.
//
// A record's layout is listed once, for both directions, in this namespace:
//
//   void fields(auto &IO, Is<Point> auto &P) { IO(P.X, P.Y); }
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/MathExtras.h"
#include <string>
#include <vector>

namespace cuptr::wire {

template <typename T, typename U>
concept Is = std::is_same_v<std::remove_const_t<T>, U>;
template <typename T>
concept Text = Is<T, std::string> || Is<T, llvm::StringRef>;

class Writer {
public:
  void operator()(const auto &...Items) { (put(Items), ...); }

  std::string Bytes;

private:
  void number(int64_t Value) {
    uint8_t Buffer[10];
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
};

/// A StringRef that is read points into the bytes.
class Reader {
public:
  explicit Reader(llvm::StringRef Bytes) : Rest(Bytes) {}
  void operator()(auto &...Items) { (get(Items), ...); }

  llvm::StringRef Rest;
  bool Failed = false;

private:
  int64_t number() {
    if (Rest.empty() || Rest.bytes_begin()[0] >= 0x80)
      return longNumber();
    const int64_t Value = llvm::SignExtend64<7>(Rest.bytes_begin()[0]);
    Rest = Rest.drop_front();
    return Value;
  }
  LLVM_ATTRIBUTE_NOINLINE int64_t longNumber() {
    const char *Problem = nullptr;
    unsigned Length = 0;
    const int64_t Value = llvm::decodeSLEB128(Rest.bytes_begin(), &Length,
                                              Rest.bytes_end(), &Problem);
    Failed |= Problem != nullptr;
    Rest = Failed ? "" : Rest.drop_front(Length);
    return Value;
  }
  /// Every item takes a byte at least, which bounds a count.
  size_t count() {
    const auto Count = static_cast<size_t>(number());
    Failed |= Count > Rest.size();
    return Failed ? 0 : Count;
  }
  template <typename T> void get(T &Item) {
    if constexpr (std::is_scalar_v<T>) {
      Item = static_cast<T>(number());
    } else if constexpr (Text<T>) {
      const size_t Length = count();
      Item = Rest.take_front(Length);
      Rest = Rest.drop_front(Length);
    } else {
      fields(*this, Item);
    }
  }
  template <typename T> void get(std::vector<T> &Items) {
    const size_t Count = count();
    Items.clear();
    Items.reserve(std::min<size_t>(Count, 4096));
    while (Items.size() < Count && !Failed)
      get(Items.emplace_back());
    Items.shrink_to_fit();
  }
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
  Bytes = In.Rest;
  return !In.Failed;
}

/// False unless Bytes hold just such values.
bool decode(llvm::StringRef Bytes, auto &...Values) {
  return decodeNext(Bytes, Values...) && Bytes.empty();
}

} // namespace cuptr::wire
