// Keeps one finding for each place and origin, whichever runs come upon it.
#pragma once

#include "checker/finding/Finding.h"

#include <map>

namespace cuptr::rules {

/// A warning that has outlived its run.
struct Candidate {
  Finding Result;
  Location Origin, Caller;
};

class Collector {
public:
  void addRun(std::vector<Candidate> Found);
  void add(Candidate Found);
  /// Sorted by place.
  std::vector<Finding> takeFindings();

private:
  using Index = std::map<std::tuple<std::string, Location, Location>, size_t>;

  std::vector<Finding> Findings;
  Index ByOrigin, ByCaller;
  /// The first finding of each rule and place.
  std::map<std::pair<std::string, Location>, size_t> ByPlace;
  size_t FromEarlierRuns = 0;
};

} // namespace cuptr::rules
