// C's conversions, operators and comparisons, on values.
#pragma once

#include "checker/engine/state/Values.h"

namespace cuptr::engine {

const Value *convert(Values &Make, Guard Path, const Value *V, TypeRef To);
const Value *binary(Values &Make, Guard Path, ir::BinaryOp Op, const Value *A,
                    const Value *B, TypeRef Type);
Guard compare(Values &Make, ir::Predicate Test, const Value *A, const Value *B,
              TypeRef Type);

} // namespace cuptr::engine
