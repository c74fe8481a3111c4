// Seeded property tests: sets that share their storage against plain ones.
#include "checker/engine/pointsto/PlaceSet.h"
#include "checker/engine/pointsto/Pool.h"

#include "gtest/gtest.h"
#include <random>
#include <set>

namespace cuptr::engine::pointsto {
namespace {

using Plain = std::set<PlaceId>;

TEST(PlaceSet, AChangeToOneLeavesItsCopiesAlone) {
  constexpr unsigned Count = 6, Places = 12;
  std::mt19937 Random(1);
  std::array<PlaceSet, Count> Ours;
  std::array<Plain, Count> Expected;
  for (int Step = 0; Step < 5000; ++Step) {
    const unsigned A = Random() % Count, B = Random() % Count;
    const size_t Before = Expected[A].size();
    switch (Random() % 4) {
    case 0: {
      const PlaceId Added = Random() % Places;
      EXPECT_EQ(Ours[A].add(PlaceSet(Added)), Expected[A].insert(Added).second);
      break;
    }
    case 1:
      Expected[A].merge(Plain(Expected[B]));
      EXPECT_EQ(Ours[A].add(Ours[B]), Expected[A].size() != Before);
      break;
    case 2:
      Ours[A] = Ours[B];
      Expected[A] = Expected[B];
      break;
    default:
      Ours[A] = Ours[A].without(Ours[B]);
      for (const PlaceId Gone : Plain(Expected[B]))
        Expected[A].erase(Gone);
    }
    for (unsigned Index = 0; Index < Count; ++Index)
      ASSERT_TRUE(std::ranges::equal(Ours[Index], Expected[Index])) << Step;
  }
}

TEST(Pool, ItemsStayWhereTheyAreAsItGrows) {
  Pool<uint32_t> Numbers;
  Numbers.add(7);
  const uint32_t *First = &Numbers[0];
  for (uint32_t Next = 1; Next < 400'000; ++Next)
    ASSERT_EQ(Numbers.add(3 * Next), Next);
  EXPECT_EQ(First, &Numbers[0]);
  EXPECT_EQ(*First, 7U);
  EXPECT_EQ(Numbers[399'999], 3 * 399'999U);
}

} // namespace
} // namespace cuptr::engine::pointsto
