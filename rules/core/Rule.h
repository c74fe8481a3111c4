// A rule reads the engine's events and words a finding. It holds no analysis.
#pragma once

#include "checker/engine/exec/Events.h"
#include "rules/core/Check.h"
#include "rules/core/Warning.h"

#include "llvm/Support/FormatVariadic.h"

namespace cuptr::rules {

using engine::Access;
using engine::IndirectCall;
using engine::PackedLaunch;
using engine::Pointer;
using engine::Region;
using engine::Release;
using engine::Side;
using engine::Site;
using engine::Space;
using engine::SymbolUse;
using engine::Target;
using engine::Transfer;
using llvm::formatv;

struct Context {
  engine::Facts &Known;
  const CheckOptions &Options;

  bool kernelsMayUsePageableMemory() const {
    return Options.PageableMemoryAccess || Known.mayHavePageableAccess();
  }
};

using Verdict = std::optional<Warning>;

class Rule {
public:
  virtual ~Rule() = default;

  virtual Verdict check(const Access &, const Context &) const { return {}; }
  virtual Verdict check(const Transfer &, const Context &) const { return {}; }
  virtual Verdict check(const Release &, const Context &) const { return {}; }
  virtual Verdict check(const SymbolUse &, const Context &) const { return {}; }
  virtual Verdict check(const PackedLaunch &, const Context &) const {
    return {};
  }
  virtual Verdict check(const IndirectCall &, const Context &) const {
    return {};
  }
  /// For what shows in the declarations alone.
  virtual std::vector<Warning> check(const engine::Program &) const {
    return {};
  }
};

#define RULE(Name, Class) std::unique_ptr<Rule> create##Class();
#include "rules/Rules.def"

} // namespace cuptr::rules
