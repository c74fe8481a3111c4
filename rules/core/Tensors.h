// Words a warning about a tensor's memory as PyTorch's users would.
#pragma once

#include "rules/core/Warning.h"

namespace cuptr::rules {

/// The latest step that took T out of a tensor, or null.
const engine::Step *tensorOf(const engine::Target &T);

/// Names the tensor and changes the advice, if Found is about one.
void speakOfTensors(Warning &Found);

} // namespace cuptr::rules
