#include "checker/scan/config/Settings.h"
#include "checker/scan/config/TidyFile.h"
#include "test/unit/scan/ScratchFolder.h"

#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"

using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

namespace cuptr::scan {
namespace {

const std::vector<StringRef> AllRules = {"cuptr-a", "cuptr-b"};

std::string rulesOn(StringRef FromFile, StringRef FromCommandLine = "") {
  std::vector<std::string> Rules =
      selectRules(AllRules, splitGlobs(FromFile), splitGlobs(FromCommandLine));
  llvm::sort(Rules);
  return join(Rules, " ");
}

std::string errorFor(StringRef Text) {
  std::vector<std::string> Remarks;
  return toString(parseTidyFile(Text, "tidy", Remarks).takeError());
}

TEST(SelectRules, AllRunUnlessTheFileNamesCuptr) {
  EXPECT_EQ(rulesOn(""), "cuptr-a cuptr-b");
  EXPECT_EQ(rulesOn("-*,bugprone-*"), "cuptr-a cuptr-b");
  EXPECT_EQ(rulesOn("-*,bugprone-*,-cuptr-a"), "cuptr-b");
  EXPECT_EQ(rulesOn("bugprone-*,cuptr-a"), "cuptr-a");
  EXPECT_EQ(rulesOn("cuptr-*,-cuptr-b"), "cuptr-a");
  EXPECT_EQ(rulesOn("cuptr-*,-*"), "");
}

TEST(SelectRules, TheCommandLineComesLast) {
  EXPECT_EQ(rulesOn("", "cuptr-b"), "cuptr-b");
  EXPECT_EQ(rulesOn("", "-cuptr-b"), "cuptr-a");
  EXPECT_EQ(rulesOn("-cuptr-a", "cuptr-a"), "cuptr-a cuptr-b");
  EXPECT_EQ(rulesOn("cuptr-a", "-*,*-b"), "cuptr-b");
}

TEST(TidyFile, ReadsEitherFormOfListsAndOptions) {
  for (StringRef Text : {"Checks: >\n  -*,\n  cuptr-a\n"
                         "CheckOptions:\n  cuptr.PageableMemoryAccess: true\n",
                         "---\nChecks: ['-*', cuptr-a]\n"
                         "CheckOptions:\n  - {value: 1, key: "
                         "cuptr.PageableMemoryAccess}\n...\n"}) {
    std::vector<std::string> Remarks;
    TidyFile File = cantFail(parseTidyFile(Text, "tidy", Remarks));
    EXPECT_THAT(File.Checks, ElementsAre("-*", "cuptr-a"));
    EXPECT_EQ(File.PageableMemoryAccess, true);
    EXPECT_THAT(Remarks, ElementsAre());
  }
}

TEST(TidyFile, AnErrorNamesTheLineAndTheCause) {
  EXPECT_EQ(errorFor(""), "");
  EXPECT_THAT(errorFor("User: a\nChecks: 'open"), HasSubstr("tidy:2: "));
  EXPECT_EQ(errorFor("CheckOptions:\n  cuptr-misaligned-cast.Strict: maybe"),
            "tidy:2: expected true or false, not 'maybe'");
  EXPECT_THAT(errorFor("HeaderFilterRegex: '('"),
              HasSubstr("tidy:1: bad regular expression"));
  EXPECT_THAT(errorFor("just words"), HasSubstr("'key: value'"));
  EXPECT_THAT(errorFor("User: " + std::string(1 << 20, '[')),
              HasSubstr("nested too deeply"));
}

TEST(TidyFile, AnUnknownKeyIsOnlyARemark) {
  std::vector<std::string> Remarks;
  cantFail(
      parseTidyFile("Old: 1\nCheckOptions: {cuptr.Modles: x, other.Key: y}",
                    "tidy", Remarks));
  EXPECT_THAT(Remarks, ElementsAre("tidy:1: unknown key 'Old'",
                                   "tidy:2: unknown option 'cuptr.Modles'"));
}

using Folders = ScratchFolder;

TEST_F(Folders, InheritOnlyIfTheyAskTo) {
  write("models.yaml", "rows");
  write(".clang-tidy", "Checks: -cuptr-a\nHeaderFilterRegex: own/\n"
                       "CheckOptions: {cuptr.Models: models.yaml}");
  write("child/.clang-tidy",
        "InheritParentConfig: true\nWarningsAsErrors: '*'");
  write("apart/.clang-tidy", "User: me");
  Configuration Config = cantFail(Configuration::create({}, AllRules));

  const Settings *Child = cantFail(Config.forFile(path("child/deep/a.cu")));
  EXPECT_THAT(Child->Rules, ElementsAre("cuptr-b"));
  EXPECT_THAT(Child->RulesAsErrors, ElementsAre("cuptr-a", "cuptr-b"));
  EXPECT_EQ(Child->Analysis.Models.at(0).Text, "rows");
  EXPECT_TRUE(Child->showsHeader("/x/own/a.h"));
  EXPECT_FALSE(Child->showsHeader("/x/vendor/a.h"));

  const Settings *Apart = cantFail(Config.forFile(path("apart/a.cu")));
  EXPECT_THAT(Apart->Rules, ElementsAre("cuptr-a", "cuptr-b"));
  EXPECT_TRUE(Apart->showsHeader("/x/vendor/a.h"));
}

} // namespace
} // namespace cuptr::scan
