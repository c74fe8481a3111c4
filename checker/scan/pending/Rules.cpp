#include "rules/Check.h"
namespace cuptr::rules {
[[gnu::weak]] std::vector<llvm::StringRef> ruleNames() { return {}; }
[[gnu::weak]] const engine::Models &builtinModels() {
  static const engine::Models None;
  return None;
}
[[gnu::weak]] CheckResult check(const ir::LinkedProgram &,
                                llvm::ArrayRef<const ir::Module *> Modules,
                                const CheckOptions &) {
  return {{}, {Modules.size(), "this build has no rules"}};
}
} // namespace cuptr::rules
