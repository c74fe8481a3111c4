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

class Tidy : public ScratchFolder {
protected:
  Expected<TidyFile> read(StringRef Text) {
    write(".clang-tidy", Text);
    return tidyFileFor(Root, Remarks, AllRules);
  }
  std::string errorFor(StringRef Text) {
    return toString(read(Text).takeError());
  }

  std::vector<std::string> Remarks;
};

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

TEST_F(Tidy, ReadsEitherFormOfListsAndOptions) {
  for (StringRef Text : {"Checks: >\n  -*,\n  cuptr-a\n"
                         "CheckOptions:\n  cuptr.PageableMemoryAccess: true\n",
                         "---\nChecks: ['-*', cuptr-a]\n"
                         "CheckOptions:\n  - {value: 1, key: "
                         "cuptr.PageableMemoryAccess}\n...\n"}) {
    TidyFile File = cantFail(read(Text));
    EXPECT_THAT(File.Checks, ElementsAre("-*", "cuptr-a"));
    EXPECT_EQ(File.PageableMemoryAccess, true);
    EXPECT_THAT(Remarks, ElementsAre());
  }
}

TEST_F(Tidy, AnErrorNamesTheLineAndTheCause) {
  EXPECT_EQ(errorFor("# Nothing.\nChecks:\nCheckOptions:\n"), "");
  EXPECT_THAT(errorFor("User: a\nChecks: 'open"), HasSubstr("tidy:2: "));
  EXPECT_THAT(errorFor("CheckOptions:\n  cuptr-misaligned-cast.Strict: maybe"),
              HasSubstr("tidy:2: expected true or false, not 'maybe'"));
  EXPECT_THAT(errorFor("HeaderFilterRegex: '('"),
              HasSubstr("tidy:1: HeaderFilterRegex: bad regular expression"));
  EXPECT_THAT(errorFor("just words"), HasSubstr("not a mapping"));
  EXPECT_THAT(errorFor("User: " + std::string(1 << 16, '[')),
              HasSubstr("nested too deeply"));
}

TEST_F(Tidy, AnUnknownKeyIsOnlyARemark) {
  for (StringRef Text :
       {"Old:\n- 1\nCheckOptions: {cuptr.Modles: x, other.Key: y}\n"
        "Checks: cuptr-a\nOlder: 2",
        "{Old: [1],\n\nCheckOptions: {cuptr.Modles: x},\nChecks: cuptr-a,\n"
        "Older: 2}"}) {
    Remarks.clear();
    EXPECT_THAT(cantFail(read(Text)).Checks, ElementsAre("cuptr-a"));
    EXPECT_THAT(
        Remarks,
        ElementsAre(HasSubstr("tidy:1: unknown key 'Old'"),
                    HasSubstr("tidy:5: unknown key 'Older'"),
                    HasSubstr("tidy:3: unknown option 'cuptr.Modles'")));
  }
}

TEST(PathGlob, MatchesFromItsBaseOrByName) {
  auto Matches = [](StringRef Pattern, StringRef Path) {
    return PathGlob{Pattern.str(), "/work/app"}.matches(Path);
  };
  EXPECT_TRUE(Matches("old", "/work/app/src/old/a.cu"));
  EXPECT_TRUE(Matches("src/**/a.cu", "/work/app/src/a.cu"));
  EXPECT_TRUE(Matches("../lib/", "/work/lib/deep/a.cu"));
  EXPECT_TRUE(Matches("/work/lib", "/work/lib/a.cu"));
  EXPECT_FALSE(Matches("./old", "/work/app/src/old/a.cu"));
  EXPECT_FALSE(Matches("old", "/work/app/older/a.cu"));
  EXPECT_FALSE(Matches("app", "/work/app/a.cu"));
}

using Folders = ScratchFolder;

TEST_F(Folders, InheritOnlyIfTheyAskTo) {
  write("models.yaml", "rows");
  write(".clang-tidy", "Checks: -cuptr-a\nHeaderFilterRegex: own/\n"
                       "CheckOptions: {cuptr.Models: models.yaml}");
  write("child/.clang-tidy",
        "InheritParentConfig: true\nWarningsAsErrors: '*'");
  write("apart/.clang-tidy", "User: me");
  Configuration Config = cantFail(Configuration::create({}, AllRules, Root));

  const Settings *Child = cantFail(Config.forFolder(path("child/deep")));
  EXPECT_THAT(Child->Rules, ElementsAre("cuptr-b"));
  EXPECT_THAT(Child->RulesAsErrors, ElementsAre("cuptr-a", "cuptr-b"));
  EXPECT_EQ(Child->Analysis.Models.at(0).Text, "rows");
  EXPECT_TRUE(Child->showsHeader("/x/own/a.h"));
  EXPECT_FALSE(Child->showsHeader("/x/vendor/a.h"));

  const Settings *Apart = cantFail(Config.forFolder(path("apart")));
  EXPECT_THAT(Apart->Rules, ElementsAre("cuptr-a", "cuptr-b"));
  EXPECT_TRUE(Apart->showsHeader("/x/vendor/a.h"));
}

} // namespace
} // namespace cuptr::scan
