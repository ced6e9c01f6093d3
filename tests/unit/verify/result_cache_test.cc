#include "verify/result_cache.h"

#include <random>

#include "support/support.h"

namespace lakemark {
namespace {

TEST(ResultCacheWatch, AtEveryMomentMarksTheRepeatsIfHalfOfThemWereQuick) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const double first = trial % 4 == 0 ? 0.09 : 1;
    ResultCacheWatch watch;
    EXPECT_TRUE(watch.Add(0, first).empty());
    std::map<std::size_t, bool> marks;
    std::size_t quick = 0;
    for (std::size_t repeats = 1; repeats < 10; ++repeats) {
      const bool is_quick = random() % 2 == 0;
      quick += is_quick ? 1 : 0;
      for (const auto& [execution, mark] : watch.Add(repeats, first / (is_quick ? 21 : 19)))
        marks[execution] = mark;
      EXPECT_FALSE(marks[0]);
      for (std::size_t execution = 1; execution <= repeats; ++execution)
        ASSERT_EQ(marks[execution], first == 1 && 2 * quick >= repeats);
    }
  }
}

}  // namespace
}  // namespace lakemark
