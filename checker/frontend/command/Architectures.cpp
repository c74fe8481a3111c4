#include "checker/frontend/command/Architectures.h"

#include <climits>

using namespace llvm;

namespace cuptr::frontend {
namespace {

/// An architecture, and the toolkits that compile for it.
struct Support {
  unsigned Number;
  unsigned Since = 0;
  unsigned Before = UINT_MAX;
};

constexpr Support Supported[] = {{50, 0, 13000},
                                 {52, 0, 13000},
                                 {53, 0, 13000},
                                 {60, 0, 13000},
                                 {61, 0, 13000},
                                 {62, 0, 13000},
                                 {70, 0, 13000},
                                 {72, 0, 13000},
                                 {75},
                                 {80},
                                 {86},
                                 {87},
                                 {88, 13000},
                                 {89, 11080},
                                 {90, 11080},
                                 {100, 12080},
                                 {101, 12080, 13000},
                                 {103, 12090},
                                 {110, 13000},
                                 {120, 12080},
                                 {121, 12090}};

} // namespace

std::set<Architecture> architecturesOf(const std::vector<std::string> &Names,
                                       unsigned ToolkitVersion) {
  std::set<Architecture> Result;
  for (StringRef Name : Names) {
    for (const auto &[Number, Since, Before] : Supported)
      if (Since <= ToolkitVersion && ToolkitVersion < Before &&
          (Name == "all" ||
           (Name == "all-major" &&
            (Number % 10 == 0 || (Number == 75 && ToolkitVersion >= 13000)))))
        Result.insert({Number});

    StringRef Rest = Name.split('_').second;
    unsigned short Number = 0;
    if (!Rest.consumeInteger(10, Number) && Number != 0)
      Result.insert({Number, Rest.starts_with("a")   ? Architecture::Specific
                             : Rest.starts_with("f") ? Architecture::Family
                                                     : Architecture::Portable});
  }
  if (Result.empty())
    Result.insert({ToolkitVersion >= 13000 ? 75U : 52U});
  return Result;
}

} // namespace cuptr::frontend
