#include "checker/report/fix/Fix.h"
#include "checker/support/Digest.h"
#include "checker/support/Output.h"
#include "checker/support/Paths.h"
#include "test/unit/scan/ScratchFolder.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

using namespace llvm;
using testing::Contains;
using testing::HasSubstr;

namespace cuptr::report {
namespace {

constexpr StringLiteral Analysed = "void f() { cudaFree(p); cudaFree(d); }";
constexpr StringLiteral Saved = "void f() { cudaFree(d); cudaFree(p); }";
constexpr StringLiteral Header = "int *p;";

/// A scan has found that the first release in a.cu is wrong, with a note in
/// a.h.
struct Fix : scan::ScratchFolder {
  void SetUp() override {
    ScratchFolder::SetUp();
    Path = write("a.cu", Analysed);
    HeaderPath = write("a.h", Header);
    const Location Call{Path, 1, 12, 11, 11};
    R.Findings.push_back({{.Where = Call,
                           .Notes = {{{HeaderPath, 1, 1, 0, 1}}},
                           .Fix = {Repair::ReplaceWord, Call, "cudaFree",
                                   "cudaFreeHost", Call}}});
    R.Digests = {{Path, digest(Analysed)}, {HeaderPath, digest(Header)}};
  }

  std::string Path, HeaderPath;
  Sources Files{textOrEmpty, "/"};
  Report R;
};

TEST_F(Fix, EditsTheBytesThatWereAnalysed) {
  EXPECT_TRUE(applyFixes(R, Files));
  EXPECT_EQ(textOrEmpty(Path), "void f() { cudaFreeHost(p); cudaFree(d); }");
}

TEST_F(Fix, LeavesAFileThatWasSavedSince) {
  write("a.cu", Saved);
  EXPECT_FALSE(applyFixes(R, Files));
  EXPECT_EQ(textOrEmpty(Path), Saved);
  EXPECT_THAT(R.Remarks, Contains(HasSubstr("changed during the scan")));
}

TEST_F(Fix, LeavesAFileWhoseTraceWasSavedSince) {
  write("a.h", "float *p;");
  EXPECT_FALSE(applyFixes(R, Files));
  EXPECT_EQ(textOrEmpty(Path), Analysed);
}

TEST_F(Fix, LeavesAFileWithNoDigest) {
  R.Digests.clear();
  EXPECT_FALSE(applyFixes(R, Files));
  EXPECT_EQ(textOrEmpty(Path), Analysed);
}

TEST_F(Fix, ReplacesNothingIfTheLastCheckFails) {
  EXPECT_THAT(toString(replaceFile(Path, "new",
                                   [] { return createStringError("late"); })),
              HasSubstr("late"));
  EXPECT_EQ(textOrEmpty(Path), Analysed);
}

} // namespace
} // namespace cuptr::report
