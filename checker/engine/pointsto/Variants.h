// A member often holds several kinds of memory, and another member of its
// object, the tag, says which: a flag, a mode or a callback.
#pragma once

#include "checker/engine/pointsto/Pointees.h"
#include "checker/engine/program/Program.h"

namespace cuptr::engine {

/// A number, or a function's address.
struct TagValue {
  int64_t Number = 0;
  const Entity *Function = nullptr;

  bool operator==(const TagValue &) const = default;
};

struct Tag {
  const Member *Field = nullptr;
  int64_t Offset = 0;
  Scalar Type;
  /// While one of these runs, the tag and the pointers may disagree.
  llvm::DenseSet<const Entity *> Setters;
  /// The numbers that code names, and the kinds of memory that go with each.
  std::map<int64_t, SpaceSet> Values;
};

/// What one member holds for each value of a tag.
struct Variants {
  const Tag *By = nullptr;
  llvm::SmallVector<std::pair<TagValue, const Pointees *>, 2> Cases;
  /// Null if it takes no other value.
  const Pointees *Otherwise = nullptr;
};

} // namespace cuptr::engine
