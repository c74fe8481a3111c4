#include "checker/scan/stages/Checking.h"
#include "checker/scan/stages/Records.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cuptr::scan {
namespace {

/// A program of one file, whose IR is Module.
ParsedUnit program(llvm::StringRef Path, llvm::StringRef Module, Session &S) {
  ParsedUnit U;
  U.Job.File = Path;
  U.Record.Status = FileStatus::Full;
  U.Record.Summary = serialise(ir::UnitSummary{.HasMain = true});
  U.Module = S.Modules.put(Module);
  return U;
}

TEST(Analysis, AWorkerThatDiesFailsOnlyItsOwnProgram) {
  Session S;
  report::Report R =
      checkUnits({program("/a/main.cu", "not a module", S),
                  program("/b/main.cu", serialise(ir::Module()), S)},
                 S);
  ASSERT_EQ(R.Files.size(), 2U);
  EXPECT_EQ(R.Files[0].Status, FileStatus::Failed);
  EXPECT_THAT(R.Files[0].reason(), testing::StartsWith("the analysis "));
  EXPECT_EQ(R.Files[1].Status, FileStatus::Full);
}

} // namespace
} // namespace cuptr::scan
