#include "checker/scan/cache/Cache.h"
#include "checker/scan/cache/FileStates.h"
#include "checker/scan/stages/Records.h"
#include "test/unit/scan/ScratchFolder.h"

#include <thread>

using namespace llvm;

namespace cuptr::scan {
namespace {

class CacheTest : public ScratchFolder {
protected:
  void setTime(const std::string &Path, sys::TimePoint<> Time) {
    int File = cantFail(sys::fs::openNativeFileForRead(Path));
    EXPECT_FALSE(sys::fs::setLastAccessAndModificationTime(File, Time));
    EXPECT_FALSE(sys::fs::closeFile(File));
  }
  void makeOld(const std::string &Path) { setTime(Path, sys::toTimePoint(1)); }
};

TEST_F(CacheTest, GivesAnotherScanWhatWasPut) {
  EXPECT_TRUE(Cache(Root).put("key", "value"));
  EXPECT_EQ(Cache(Root).get("key"), "value");
  EXPECT_EQ(Cache(Root).get("other"), std::nullopt);
}

TEST_F(CacheTest, ADamagedEntryIsAbsent) {
  Cache Saved(Root);
  Saved.put("key", "value");
  std::string Entry = textOrEmpty(path("cuptr-1/key"));
  for (const std::string &Damaged :
       {std::string(), Entry.substr(0, Entry.size() - 1), Entry + "x"}) {
    write("cuptr-1/key", Damaged);
    EXPECT_EQ(Saved.get("key"), std::nullopt);
  }
  write("cuptr-1/yek", Entry);
  EXPECT_EQ(Saved.get("yek"), std::nullopt);
}

TEST_F(CacheTest, IsOffWhereItCannotBeMade) {
  Cache Saved(write("file", ""));
  EXPECT_FALSE(Saved.isOn());
  EXPECT_FALSE(Saved.put("key", "value"));
  EXPECT_EQ(Saved.headerFolder(), "");
}

TEST_F(CacheTest, TrimsWhatWasUsedLongestAgoAndNothingOfTheUsers) {
  std::string Kilobyte(1000, 'x');
  makeOld(write("notes.txt", Kilobyte));
  Cache Saved(Root);
  for (StringRef Key : {"used", "unused"}) {
    Saved.put(Key, Kilobyte);
    makeOld(path("cuptr-1/" + Key.str()));
  }
  Saved.get("used");
  Saved.trim(1500);
  EXPECT_EQ(Saved.get("used"), Kilobyte);
  EXPECT_EQ(Saved.get("unused"), std::nullopt);
  EXPECT_TRUE(sys::fs::exists(path("notes.txt")));
}

TEST_F(CacheTest, FileStatesFollowContentAndNotTime) {
  std::string Header = write("a.h", "one"), Missing = path("b.h");
  auto State = [&] { return FileStates().digestOf({Header, Missing}); };
  std::string Before = State();
  makeOld(Header);
  EXPECT_EQ(State(), Before);
  write("a.h", "two");
  EXPECT_NE(State(), Before);
  write("a.h", "one");
  write("b.h", "");
  EXPECT_NE(State(), Before);
}

TEST_F(CacheTest, AFileWrittenDuringTheScanIsNoticed) {
  std::string Header = write("a.h", "one");
  FileStates States;
  EXPECT_FALSE(States.changedDuringScan(Header));
  // The file system's clock is coarse.
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  makeOld(Header);
  EXPECT_TRUE(States.changedDuringScan(Header));
}

TEST(Wire, CarriesARecordAndRefusesAnyPartOfOne) {
  ParseRecord Sent{FileStatus::Partial,
                   {{"cause", "remedy"}},
                   {"", std::string("\0\xff", 2)}};
  std::string Bytes = wire::encode(Sent);
  ParseRecord Got;
  ASSERT_TRUE(wire::decode(Bytes, Got));
  EXPECT_EQ(Got.Status, Sent.Status);
  EXPECT_EQ(Got.Problems.at(0).Remedy, "remedy");
  EXPECT_EQ(Got.Remarks, Sent.Remarks);
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(wire::decode(StringRef(Bytes).take_front(Size), Got));
}

} // namespace
} // namespace cuptr::scan
