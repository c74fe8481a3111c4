// clangd links every check to a page on LLVM's site, which has none of ours.
#pragma once

#include "llvm/Support/JSON.h"

namespace cuptr::tools {

/// Points each of our findings at its rule's installed page. Published is the
/// parameter of `textDocument/publishDiagnostics`.
void linkRulePages(llvm::json::Value &Published);

} // namespace cuptr::tools
