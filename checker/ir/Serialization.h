// The binary form of the IR. Only the build that wrote it can read it.
#pragma once

#include "checker/ir/Link.h"
#include "checker/ir/Module.h"

#include "llvm/Support/Error.h"

namespace cuptr::ir {

void write(const Module &M, llvm::raw_ostream &OS);
/// Rejects bytes that are cut short or that describe a malformed module.
llvm::Expected<Module> readModule(llvm::StringRef Bytes);

void write(const UnitSummary &Summary, llvm::raw_ostream &OS);
llvm::Expected<UnitSummary> readSummary(llvm::StringRef Bytes);

} // namespace cuptr::ir
