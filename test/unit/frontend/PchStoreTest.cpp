#include "checker/frontend/headers/PchStore.h"

#include "test/unit/scan/ScratchFolder.h"

using namespace llvm;

namespace cuptr::frontend {
namespace {

class PchStoreTest : public scan::ScratchFolder {
protected:
  std::optional<StoredPch> load(StringRef Key = "key") {
    return loadOrBuildPch(path("cache"), Key, [&] {
      ++Builds;
      return BuiltPch{
          "bytes", {path("read.h"), path("missing.h")}, {"A", "BC"}};
    });
  }

  unsigned Builds = 0;
};

TEST_F(PchStoreTest, BuildsOnceForAKey) {
  load();
  std::optional<StoredPch> Pch = load();
  EXPECT_EQ(Builds, 1U);
  ASSERT_TRUE(Pch);
  EXPECT_EQ(Pch->Bytes, "bytes");
  EXPECT_EQ(Pch->Inputs.size(), 2U);
  EXPECT_TRUE(Pch->mentions("A") && Pch->mentions("BC"));
  EXPECT_FALSE(Pch->mentions("B"));
  load("other key");
  EXPECT_EQ(Builds, 2U);
}

TEST_F(PchStoreTest, NoticesAChangedOrNewInput) {
  write("read.h", "old");
  load();
  write("read.h", "newer");
  load();
  write("missing.h", "");
  load();
  EXPECT_EQ(Builds, 3U);
}

TEST_F(PchStoreTest, ADamagedEntryIsBuiltAgain) {
  std::string Entry = load()->Storage->getBuffer().str();
  std::string Path = load()->Storage->getBufferIdentifier().str();
  for (const std::string &Damaged :
       {"B" + Entry.substr(1), Entry.substr(0, 30), std::string()}) {
    write("cache/" + sys::path::filename(Path).str(), Damaged);
    EXPECT_EQ(load()->Bytes, "bytes");
  }
  EXPECT_EQ(Builds, 4U);
}

TEST_F(PchStoreTest, BuildsNothingThatItCannotKeep) {
  write("cache", "a file, not a folder");
  EXPECT_FALSE(load());
  EXPECT_EQ(Builds, 0U);
}

} // namespace
} // namespace cuptr::frontend
