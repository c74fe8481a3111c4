// Runs the rules as a project's settings ask.
#pragma once

#include "checker/scan/config/Settings.h"
#include "rules/core/Check.h"

namespace cuptr::scan {

/// Fails if one of the model files has a mistake.
llvm::Expected<rules::CheckResult>
checkProgram(const ir::LinkedProgram &Program,
             llvm::ArrayRef<const ir::Module *> Modules,
             const AnalysisOptions &Options, unsigned Threads = 1,
             engine::Memo *Records = nullptr);

/// The built-in models, and then those in Files.
llvm::Expected<engine::Models> loadModels(llvm::ArrayRef<ModelFile> Files);

} // namespace cuptr::scan
