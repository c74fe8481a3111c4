#include "checker/report/formats/Formats.h"
#include "checker/support/Wording.h"

#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

using namespace llvm;
using testing::HasSubstr;
using testing::Not;

namespace cuptr::report {
namespace {

std::string render(decltype(writeText) Write, const Report &R,
                   StringRef Source = "") {
  Sources Files([&](StringRef) { return Source.str(); }, "/project");
  std::string Text;
  raw_string_ostream OS(Text);
  Write(R, Files, OS);
  return Text;
}

/// A report with one finding, on Word in the one-line Source.
Report findingAt(StringRef Source, StringRef Word) {
  unsigned Offset = Source.find(Word);
  ReportedFinding F;
  F.Rule = "cuptr-rule";
  F.Message = "it is wrong";
  F.Where = {"/project/a.cu", 1, Offset + 1, Offset, unsigned(Word.size())};
  return {{F}};
}

std::string excerpt(StringRef Source, StringRef Word) {
  std::string Text = render(writeText, findingAt(Source, Word), Source);
  return Text.substr(Text.find('\n') + 1);
}

TEST(TextFormat, HasClangTidysForm) {
  StringRef Source = "use(pixels);\r\n";
  Report R = findingAt(Source, "pixels");
  R.Findings[0].Notes = {{{"/elsewhere/b.h", 7, 2}, "it starts here"}};
  EXPECT_EQ(render(writeText, R, Source),
            "a.cu:1:5: warning: it is wrong [cuptr-rule]\n"
            "    1 | use(pixels);\n"
            "      |     ^~~~~~\n"
            "/elsewhere/b.h:7:2: note: it starts here\n");
}

TEST(Formats, ShowAVerdictOnlyWhereThereIsOne) {
  Report R = findingAt("use(pixels);", "pixels");
  auto Render = [&](Format Form) {
    Sources Files([](StringRef) { return "use(pixels);"; }, "/project");
    std::string Text;
    raw_string_ostream OS(Text);
    write(R, Form, Files, OS);
    return Text;
  };
  EXPECT_THAT(Render(Format::GitHub), testing::EndsWith("::it is wrong\n"));
  R.Findings[0].Verdict = "refuted";
  R.Findings[0].Evidence = "it was pinned";
  for (Format Form : {Format::Sarif, Format::GitHub, Format::GitLab})
    EXPECT_THAT(Render(Form),
                HasSubstr("it is wrong (refuted: it was pinned)"));
  EXPECT_THAT(Render(Format::Html), HasSubstr(R"("verdict":"refuted")"));
  EXPECT_THAT(Render(Format::Html), HasSubstr(R"("evidence":"it was pinned")"));
}

TEST(TextFormat, CaretFollowsTabsAndWideCharacters) {
  EXPECT_EQ(excerpt("\t/*\u6f22*/p;", "p"), "    1 |         /*\u6f22*/p;\n"
                                            "      |               ^\n");
}

TEST(TextFormat, SourceCannotDriveTheTerminal) {
  EXPECT_EQ(excerpt("\x1b[2J p", "p"), "    1 | <U+001B>[2J p\n"
                                       "      |             ^\n");
}

TEST(TextFormat, ShowsAWindowOfALongLine) {
  std::string Filler(5000, 'x');
  std::string Shown = excerpt(Filler + " p " + Filler, "p");
  EXPECT_THAT(Shown, HasSubstr("| ...xxx"));
  EXPECT_THAT(Shown, HasSubstr("xxx...\n"));
  EXPECT_LT(Shown.size(), 600U);
}

TEST(TextFormat, OmitsTheExcerptOfAFileThatIsGone) {
  EXPECT_THAT(render(writeText, findingAt("use(p);", "p")),
              Not(HasSubstr("|")));
}

TEST(Printable, EscapesAllButText) {
  EXPECT_EQ(printable("caf\u00e9 a\nb"), "caf\u00e9 a<U+000A>b");
  EXPECT_EQ(printable("\xff\xe6\xbc"), "<FF><E6><BC>");
  EXPECT_EQ(printable("\xc2\x9b"), "<U+009B>");
}

TEST(JsonFormat, StaysValidWhateverAFileIsCalled) {
  Report R;
  R.Files = {{"/project/\"\n\xff.cu"}};
  Expected<json::Value> Parsed = json::parse(render(writeJson, R));
  ASSERT_TRUE(bool(Parsed));
  const json::Value &File = Parsed->getAsObject()->getArray("files")->front();
  EXPECT_EQ(File.getAsObject()->getString("path"), "\"\n\ufffd.cu");
}

TEST(Summary, NamesTheCommonestCauseFirst) {
  const Problem Rare{"rare", ""}, Common{"common", "pass -I"};
  Report R;
  R.Remarks = {"said once", "said once"};
  R.Files = {{"/project/a.cu", FileStatus::Partial, {Rare, Common}},
             {"/project/b.cu", FileStatus::Partial, {Common}},
             {"/project/c.cu", FileStatus::Failed, {{"crashed", ""}}},
             {"/project/d.cu"}};
  EXPECT_EQ(render(writeSummary, R),
            "cuptr: said once\n"
            "cuptr: partial: a.cu and 1 other file: common; pass -I\n"
            "cuptr: partial: a.cu: rare\n"
            "cuptr: code that was not read does not pass; to accept it, add: "
            "--allow-partial ./a.cu --allow-partial ./b.cu\n"
            "cuptr: failed: c.cu: crashed\n"
            "cuptr: 0 findings in 4 files: 1 full, 2 partial, 1 failed\n");
}

TEST(FileOutcome, TheWorstProblemLeads) {
  FileOutcome File;
  File.addProblem(FileStatus::Partial, {"no header", ""});
  File.addProblem(FileStatus::Failed, {"crashed", ""});
  File.addProblem(FileStatus::Partial, {"no header", ""});
  EXPECT_EQ(File.Status, FileStatus::Failed);
  EXPECT_EQ(File.reason(), "crashed; no header");
}

} // namespace
} // namespace cuptr::report
