#include "runtime-validation/runner/Evidence.h"

#include <fstream>
#include <iomanip>

namespace cuptr::validation {

void EvidenceLog::append(const Record &Next) const {
  // Opened each time, since the program may close descriptors or fork.
  std::ofstream Out(Path, std::ios::app);
  Out.imbue(std::locale::classic());
  Out << static_cast<char>(Next.Is) << ' ' << Next.Claim << ' '
      << std::quoted(Next.Words) << '\n';
}

std::vector<Record> EvidenceLog::read() const {
  std::vector<Record> Records;
  std::ifstream In(Path);
  Record Next{};
  for (char Kind; In >> Kind >> Next.Claim >> std::quoted(Next.Words);) {
    Next.Is = static_cast<Record::Kind>(Kind);
    Records.push_back(Next);
  }
  return Records;
}

} // namespace cuptr::validation
