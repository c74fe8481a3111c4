// Follows a function's parameters through its code, ignoring the order.
#pragma once

#include "checker/engine/summary/Summaries.h"

namespace cuptr::engine {

/// Its indices are those of the code's own module.
struct ParameterFlow {
  struct UnreadCode {
    Cause Why = Cause::UnknownCall;
    ir::LocId Where = ir::None;
    std::string Callee;
  };

  /// Without the kinds that they are given.
  std::vector<ParameterUsage> Parameters;
  std::vector<uint32_t> WrittenMembers;
  /// The first that it runs itself, if there is any.
  std::vector<UnreadCode> Unread;
};

/// Goes by the summaries of its callees so far.
ParameterFlow parameterFlowOf(const Body &Code, size_t Parameters,
                              const PointsTo &Pointers,
                              const Summaries &Callees);

} // namespace cuptr::engine
