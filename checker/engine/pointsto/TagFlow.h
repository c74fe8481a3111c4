// Follows a tag and one pointer beside it through the paths of one function.
#pragma once

#include "checker/engine/pointsto/Folding.h"
#include "checker/engine/pointsto/Variants.h"

namespace cuptr::engine::pointsto {

/// A set of a tag's values. The lowest bit stands for those that no code names.
using TagSet = uint64_t;
constexpr TagSet AnyTag = ~TagSet{0};

/// Gives each value that is named its bit.
struct TagValues {
  llvm::SmallVector<TagValue, 4> Named;

  /// Nothing if there is no bit left.
  std::optional<TagSet> setOf(TagValue Value);
};

/// How a function leaves an object.
struct TagOutcome {
  TagSet Tags = AnyTag;
  /// The instruction that wrote the pointer last. None if the pointer is what
  /// it was while the tag was one of Formerly.
  ir::Reg Write = ir::None;
  TagSet Formerly = AnyTag;
};

struct TagQuery {
  const Entity &Function;
  const Unit &In;
  const ir::Function &Code;
  const Folding &Folded;
  const Member &Pointer, &Tag;
  /// The instructions that write the pointer, each with the member's address.
  llvm::ArrayRef<std::pair<ir::Reg, ir::Reg>> Writes;
};

/// For every object that the function changes. Nothing if it has too many
/// paths.
std::optional<std::vector<TagOutcome>> followTag(const TagQuery &Asked,
                                                 TagValues &Values);

} // namespace cuptr::engine::pointsto
