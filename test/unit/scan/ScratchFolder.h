// A folder of files that lasts as long as a test.
#pragma once

#include "checker/support/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "gtest/gtest.h"

namespace cuptr::scan {

class ScratchFolder : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<64> Made;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("cuptr-test", Made));
    Root = realPath(Made);
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  std::string path(llvm::StringRef Name) const { return joinPath(Root, Name); }

  std::string write(llvm::StringRef Name, llvm::StringRef Text) const {
    std::string Path = path(Name);
    std::error_code Error =
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path));
    llvm::raw_fd_ostream(Path, Error) << Text;
    EXPECT_FALSE(Error);
    return Path;
  }

  std::string Root;
};

} // namespace cuptr::scan
