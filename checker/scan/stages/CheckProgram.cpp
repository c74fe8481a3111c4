#include "checker/scan/stages/CheckProgram.h"

#include "checker/report/fix/RepairCheck.h"

using namespace llvm;

namespace cuptr::scan {

Expected<engine::Models> loadModels(ArrayRef<ModelFile> Files) {
  engine::Models Models = rules::builtinModels();
  for (const ModelFile &File : Files)
    if (Error E = Models.load(File.Text, File.Path))
      return E;
  return Models;
}

Expected<rules::CheckResult> checkProgram(const ir::LinkedProgram &Program,
                                          ArrayRef<const ir::Module *> Modules,
                                          const AnalysisOptions &Options,
                                          unsigned Threads,
                                          engine::Memo *Records) {
  std::optional<engine::Models> Models;
  if (!Options.Models.empty())
    if (Error E = loadModels(Options.Models).moveInto(Models))
      return E;
  rules::CheckResult Result =
      rules::check(Program, Modules,
                   {.PageableMemoryAccess = Options.PageableMemoryAccess,
                    .StrictAlignment = Options.StrictAlignment,
                    .Models = Models ? &*Models : nullptr,
                    .Threads = Threads,
                    .DumpStateAt = Options.DumpStateAt,
                    .DumpVerdicts = Options.DumpVerdicts,
                    .Records = Records});
  report::dropDoubtfulRepairs(Result.Findings, Modules,
                              Models ? *Models : rules::builtinModels());
  return Result;
}

} // namespace cuptr::scan
