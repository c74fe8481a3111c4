// Tells the files that are units from those that are a part of another.
#pragma once

#include "checker/scan/stages/Parsing.h"

namespace cuptr::scan {

/// Removes the units whose code another unit has read, and sorts the rest. A
/// program stays a unit, and so does a part of a failed unit that can be read
/// alone.
void dropParts(ParsedProject &Parsed);

} // namespace cuptr::scan
