// What is known of a program before any of it is run.
#pragma once

#include "checker/engine/summary/Summaries.h"

namespace cuptr::engine {

struct Survey {
  explicit Survey(const Program &Whole)
      : Whole(Whole), Pointers(Whole), SummaryOf(Whole, Pointers) {}

  const Program &Whole;
  const PointsTo Pointers;
  const Summaries SummaryOf;
};

} // namespace cuptr::engine
