// Keeps one finding for each place and origin, whichever runs come upon it.
#pragma once

#include "checker/finding/Finding.h"

#include <map>
#include <set>

namespace cuptr::rules {

/// Memory of the wrong kind is reported where it is used, or failing that where
/// it is placed.
enum class Role : uint8_t { Other, Use, Placement };

/// A warning that has outlived its run.
struct Candidate {
  Finding Result;
  Location Origin, Caller;
  Role Plays = Role::Other;
  /// The member that the memory was read from, or is put into.
  std::string Holder;
};

class Collector {
public:
  void addRun(std::vector<Candidate> Found);
  void add(Candidate Found);
  /// Sorted by place.
  std::vector<Finding> takeFindings();

private:
  void noteUse(const Candidate &Use);
  bool isExplainedByUse(const Candidate &Placed) const;

  using Index = std::map<std::tuple<std::string, Location, Location>, size_t>;

  std::vector<Finding> Findings;
  std::vector<Candidate> Yielding;
  /// What the reported uses are about: members, allocations and lines.
  std::set<std::string> Holders;
  std::set<uint64_t> Mistakes;
  std::set<std::pair<std::string, unsigned>> TracedLines;
  Index ByOrigin, ByCaller;
  /// The first finding of each rule and place.
  std::map<std::pair<std::string, Location>, size_t> ByPlace;
  size_t FromEarlierRuns = 0;
};

} // namespace cuptr::rules
