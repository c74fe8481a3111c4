// The binary form of the IR. Only the build that wrote it can read it.
#pragma once

#include "checker/ir/Link.h"
#include "checker/ir/Module.h"

#include "llvm/Support/Error.h"

namespace cuptr::ir {

std::string serialise(const Module &M);
/// Rejects bytes that are cut short or that describe a malformed module.
llvm::Expected<Module> readModule(llvm::StringRef Bytes);
/// For bytes that are known to be well formed. The code is fetched only when it
/// is loaded.
llvm::Expected<Module> readOwnModule(FunctionTable::Storage Fetch);

std::string serialise(const Function &F);
std::optional<Function> readFunction(llvm::StringRef Bytes);

std::string serialise(const Outline &Described);
/// From the start of Bytes.
Outline readOwnOutline(llvm::StringRef Bytes);

std::string serialise(const UnitSummary &Summary);
llvm::Expected<UnitSummary> readSummary(llvm::StringRef Bytes);

} // namespace cuptr::ir
