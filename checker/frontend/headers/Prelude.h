// Chooses the library headers that are read before a translation unit.
#pragma once

#include "checker/frontend/headers/Directives.h"

namespace cuptr::frontend {

/// Headers to include, in order, before the first line. Each is a layer that
/// can be precompiled on top of those before it and shared with other files.
using Prelude = std::vector<std::string>;

/// What the language needs, and PyTorch, which costs too much to read as text.
Prelude minimalPrelude(Language Lang, const Directives &Seen = {});

/// The minimal prelude and a layer for each costly library that a file is about
/// to include. The choice rests on the project's text alone, so a parse means
/// the same whether or not the layers are precompiled.
Prelude choosePrelude(Language Lang, const Directives &Seen);

} // namespace cuptr::frontend
