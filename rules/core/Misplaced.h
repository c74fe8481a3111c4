// Memory that is put where all uses need another kind.
#pragma once

#include "rules/core/Verdict.h"

namespace cuptr::rules {

/// A bug if side By is the memory's sole user, and cannot reach it.
Verdict checkPlacement(const engine::Placement &Event, engine::Side By);

} // namespace cuptr::rules
