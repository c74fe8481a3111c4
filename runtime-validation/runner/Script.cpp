#include "runtime-validation/runner/Script.h"

#include <fstream>
#include <iomanip>
#include <sstream>

namespace cuptr::validation {

template <typename T> constexpr bool IsList = false;
template <typename T> constexpr bool IsList<std::vector<T>> = true;

template <typename T> static void put(std::ostream &Out, const T &Value) {
  if constexpr (std::is_same_v<T, std::string>) {
    Out << std::quoted(Value) << '\n';
  } else if constexpr (std::is_scalar_v<T>) {
    Out << static_cast<int64_t>(Value) << ' ';
  } else if constexpr (IsList<T>) {
    put(Out, Value.size());
    for (const auto &Item : Value)
      put(Out, Item);
  } else {
    std::apply([&](auto... M) { (put(Out, Value.*M), ...); }, T::members());
  }
}

template <typename T> static void get(std::istream &In, T &Value) {
  if constexpr (std::is_same_v<T, std::string>) {
    In >> std::quoted(Value);
  } else if constexpr (std::is_scalar_v<T>) {
    int64_t Number = 0;
    In >> Number;
    Value = static_cast<T>(Number);
  } else if constexpr (IsList<T>) {
    size_t Size = 0;
    for (get(In, Size); In && Value.size() < Size;)
      get(In, Value.emplace_back());
  } else {
    std::apply([&](auto... M) { (get(In, Value.*M), ...); }, T::members());
  }
}

std::string Script::text() const {
  std::ostringstream Out;
  put(Out, *this);
  return Out.str();
}

std::optional<Script> Script::read(const std::string &Path) {
  std::ifstream In(Path);
  Script Result;
  get(In, Result);
  if (!In)
    return std::nullopt;
  for (const Program &Next : Result.Programs)
    for (const unsigned Index : Next.Findings)
      if (Index >= Result.Findings.size())
        return std::nullopt;
  return Result;
}

} // namespace cuptr::validation
