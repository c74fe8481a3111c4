#include "checker/report/Finding.h"

#include "gtest/gtest.h"

namespace cuptr {
namespace {

TEST(Location, OrdersByFileThenLineThenColumn) {
  EXPECT_LT((Location{"/a.cu", 9, 9}), (Location{"/b.cu", 1, 1}));
  EXPECT_LT((Location{"/a.cu", 1, 9}), (Location{"/a.cu", 2, 1}));
  EXPECT_LT((Location{"/a.cu", 1, 1}), (Location{"/a.cu", 1, 2}));
}

} // namespace
} // namespace cuptr
