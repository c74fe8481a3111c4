// The log that a program under test leaves. Each record is written at once, so
// that it outlives the crash that follows.
#pragma once

#include <string>
#include <vector>

namespace cuptr::validation {

struct Record {
  enum Kind : char {
    Loaded = 'L', ///< A process with probes has started.
    Holds = 'H',
    Fails = 'F',
    Unsure = 'U',
    Effect = 'E', ///< What came of the event for which the claim held.
    Stopped = 'S' ///< A call through a bad pointer was prevented.
  };

  Kind Is;
  int Claim;
  std::string Words;
};

class EvidenceLog {
public:
  explicit EvidenceLog(std::string Path) : Path(std::move(Path)) {}

  void append(const Record &Next) const;
  std::vector<Record> read() const;

private:
  std::string Path;
};

} // namespace cuptr::validation
