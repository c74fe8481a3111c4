// Where a program's pointer variables get their values, whatever the path.
#pragma once

#include "checker/engine/models/Models.h"
#include "checker/ir/Module.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <set>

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

/// The writes to some variables, gathered in one pass over the program.
class Assignments {
public:
  Assignments(const llvm::StringSet<> &Variables,
              llvm::ArrayRef<const ir::Module *> Modules,
              const engine::Models &Apis);

  /// Whether Variable may hold one kind of memory for one caller or build, and
  /// another for the next. The analysis reports the one for which a call is
  /// wrong.
  bool mayVary(llvm::StringRef Variable) const;
  /// Whether Variable is set only by allocators whose memory Release takes.
  bool suitsRelease(llvm::StringRef Variable, llvm::StringRef Release) const;

private:
  struct Writes {
    /// The function and the index of each instruction.
    std::set<std::pair<llvm::StringRef, size_t>> Places;
    /// The function that gives each value. Null where it has no model.
    std::set<const engine::Model *> Givers;
    /// A caller, or a -D that names the allocator, may choose the value.
    bool IsChosenElsewhere = false;
  };

  llvm::StringMap<Writes> ByVariable;
};

} // namespace cuptr::report
