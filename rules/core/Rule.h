// A rule reads the engine's events and gives a verdict on each. It holds no
// analysis, and changes nothing.
#pragma once

#include "rules/core/Check.h"
#include "rules/core/Verdict.h"

#include "llvm/Support/FormatVariadic.h"

namespace cuptr::rules {

#define USE(Event) using engine::Event;
CUPTR_EVENTS(USE)
#undef USE
using engine::Cause;
using engine::Pointer;
using engine::Region;
using engine::Side;
using engine::Site;
using engine::Space;
using engine::Target;
using engine::Touch;
using llvm::formatv;

struct Context {
  const engine::Facts &Known;
  const CheckOptions &Options;

  bool kernelsMayUsePageableMemory() const {
    return Options.PageableMemoryAccess || Known.mayHavePageableAccess();
  }
};

class Rule {
public:
  virtual ~Rule() = default;

#define CHECK(Event)                                                           \
  virtual Verdict check(const Event &, const Context &) const { return {}; }
  CUPTR_EVENTS(CHECK)
#undef CHECK
  /// For what shows in the declarations alone.
  virtual std::vector<Warning> check(const engine::Survey &) const {
    return {};
  }
};

enum class Aspect : uint8_t {
  Kind,
  Lifetime,
  Extent,
  Alignment,
  Call,
  Order,
  Contents
};

struct RegisteredRule {
  llvm::StringRef Name;
  std::unique_ptr<Rule> Checker;
  Aspect Judges;
};

#define RULE(Name, Class, Judges) std::unique_ptr<Rule> create##Class();
#include "rules/Rules.def"

} // namespace cuptr::rules
