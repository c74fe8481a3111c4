// The form in which records pass between processes, and into the cache and
// shards. Every value is a string of bytes, and a record or a list is its parts
// in a row, each after its length.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace cuptr::scan {

/// Specialised for each record, as a tuple of pointers to its members.
template <typename Record> inline constexpr auto Members = nullptr;

using PartLength = llvm::support::ulittle64_t;

inline void appendPart(std::string &Bytes, llvm::StringRef Part) {
  PartLength Length(Part.size());
  Bytes.append(reinterpret_cast<const char *>(&Length), sizeof Length);
  Bytes += Part;
}

/// Removes the first part from Bytes.
inline std::optional<llvm::StringRef> takePart(llvm::StringRef &Bytes) {
  if (Bytes.size() < sizeof(PartLength))
    return std::nullopt;
  uint64_t Length = llvm::support::endian::read64le(Bytes.data());
  llvm::StringRef Rest = Bytes.drop_front(sizeof(PartLength));
  if (Length > Rest.size())
    return std::nullopt;
  Bytes = Rest.drop_front(Length);
  return Rest.take_front(Length);
}

template <typename T>
concept Text = std::is_convertible_v<T, llvm::StringRef>;
template <typename T>
concept List = std::is_same_v<T, std::vector<typename T::value_type>>;

template <typename T> std::string encode(const T &Value);

/// The parts of a record that has no type of its own.
std::string encodeAll(const auto &...Values) {
  std::string Bytes;
  (appendPart(Bytes, encode(Values)), ...);
  return Bytes;
}

template <typename T> std::string encode(const T &Value) {
  if constexpr (Text<T>) {
    return llvm::StringRef(Value).str();
  } else if constexpr (std::is_scalar_v<T>) {
    return std::to_string(static_cast<uint64_t>(Value));
  } else if constexpr (List<T>) {
    std::string Bytes;
    for (const auto &Item : Value)
      appendPart(Bytes, encode(Item));
    return Bytes;
  } else {
    return std::apply([&](auto... M) { return encodeAll(Value.*M...); },
                      Members<T>);
  }
}

template <typename T> bool decode(llvm::StringRef Bytes, T &Value);

bool decodeNext(llvm::StringRef &Bytes, auto &Value) {
  std::optional<llvm::StringRef> Part = takePart(Bytes);
  return Part && decode(*Part, Value);
}

/// False if Bytes did not come from encodeAll. A StringRef points into Bytes.
bool decodeAll(llvm::StringRef Bytes, auto &...Values) {
  return (decodeNext(Bytes, Values) && ...) && Bytes.empty();
}

template <typename T> bool decode(llvm::StringRef Bytes, T &Value) {
  if constexpr (Text<T>) {
    Value = Bytes;
    return true;
  } else if constexpr (std::is_scalar_v<T>) {
    uint64_t Number = 0;
    bool Failed = Bytes.getAsInteger(10, Number);
    Value = static_cast<T>(Number);
    return !Failed;
  } else if constexpr (List<T>) {
    for (Value.clear(); !Bytes.empty();)
      if (!decodeNext(Bytes, Value.emplace_back()))
        return false;
    return true;
  } else {
    return std::apply([&](auto... M) { return decodeAll(Bytes, Value.*M...); },
                      Members<T>);
  }
}

} // namespace cuptr::scan
