// What is known of a program before any of it is run.
#pragma once

#include "checker/engine/summary/Summaries.h"

namespace cuptr::engine {

struct Survey {
  /// Records may be null.
  Survey(const Program &Whole, Memo *Records)
      : Whole(Whole), Pointers(Whole), SummaryOf(Whole, Pointers, Records) {}

  const Program &Whole;
  const PointsTo Pointers;
  const Summaries SummaryOf;
};

} // namespace cuptr::engine
