// Where a program's pointer variables get their values, whatever the path.
#pragma once

#include "checker/engine/models/Models.h"
#include "checker/ir/Module.h"

namespace cuptr::report {

const ir::Instr &beforeCasts(const ir::Function &F, ir::Reg Value);

/// Whether I is a value that was read from a variable, or an offset from one.
bool isRead(const ir::Function &F, const ir::Instr &I);

/// A name for the variable or member that I reads, writes or points into, the
/// same in every module. Empty if there is none.
std::string variableOf(const ir::Module &M, const ir::Function &F,
                       const ir::Instr &I);

/// The model of the function that I calls, if it is such a call.
const engine::Model *modelOf(const ir::Module &M, const ir::Instr &I,
                             const engine::Models &Apis);

/// Whether Variable may hold one kind of memory for one caller, and another for
/// the next. The analysis reports the caller for which the call is wrong.
bool mayVary(llvm::StringRef Variable,
             llvm::ArrayRef<const ir::Module *> Modules);

/// Whether Variable is set only by allocators whose memory Release takes.
bool suitsRelease(llvm::StringRef Variable, llvm::StringRef Release,
                  llvm::ArrayRef<const ir::Module *> Modules,
                  const engine::Models &Apis);

} // namespace cuptr::report
