// The one entry to the analysis, shared by all the tools.
#pragma once

#include "checker/engine/base/Memo.h"
#include "checker/engine/models/Models.h"
#include "checker/finding/Coverage.h"
#include "checker/finding/Finding.h"
#include "checker/ir/Link.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cuptr::rules {

/// The names of all rules, such as "cuptr-misaligned-cast".
std::vector<llvm::StringRef> ruleNames();

/// The models that ship with cuptr. Users' files are added to a copy, with
/// `llvm::Error Models::load(llvm::StringRef Text, llvm::StringRef FileName)`.
const engine::Models &builtinModels();

struct CheckOptions {
  /// Kernels may use pageable host memory (HMM, Grace Hopper).
  bool PageableMemoryAccess = false;
  /// Report every variable that declares less alignment than its casts need.
  bool StrictAlignment = false;
  /// Null selects builtinModels().
  const engine::Models *Models = nullptr;
  /// The findings do not depend on this.
  unsigned Threads = 1;
  /// Debugging aids, which write to the result's Log. The first is "FILE:LINE".
  std::string DumpStateAt;
  bool DumpVerdicts = false;
  /// Keeps summaries and runs, if it is set. The modules then need digests.
  engine::Memo *Records = nullptr;
};

struct CheckResult {
  /// Of every rule, sorted by place. The caller applies `Checks` and NOLINT,
  /// and then dropRepeats.
  std::vector<Finding> Findings;
  /// For each module: why a budget cut its analysis short, or empty.
  std::vector<std::string> Incomplete;
  std::vector<KernelPointer> KernelPointers;
  /// The names and patterns in users' models that fit a function here.
  std::vector<std::string> MatchedModels;
  std::string Log;
  /// How many entry points were run, and how many came from the journal.
  unsigned Runs = 0, Recalled = 0;
  /// The same for the bodies that summaries are made of.
  unsigned Summarized = 0, RecalledSummaries = 0;
};

/// Analyses one program. Modules[I] is the module of unit Program.Units[I].
/// Calls may run in parallel, on threads with 64 MiB of stack or more.
CheckResult check(const ir::LinkedProgram &Program,
                  llvm::ArrayRef<const ir::Module *> Modules,
                  const CheckOptions &Options);

} // namespace cuptr::rules
