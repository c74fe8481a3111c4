#include "checker/report/formats/Trace.h"

namespace cuptr::report {

Trace::Trace(const Finding &F) {
  Note Warning{F.Where, F.Message};
  for (const Note &N : F.Notes) {
    if (N.Where == F.Where)
      Warning.OnDevice = N.OnDevice;
    if (N.Where == F.Where || N.Where.File.empty())
      Advice.push_back(N.Message);
    else
      Steps.push_back(N);
  }
  Steps.push_back(std::move(Warning));
}

} // namespace cuptr::report
