#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numeric>
#include <random>

#include "analysis/events.h"
#include "analysis/summary.h"
#include "support/support.h"
#include "telemetry/journal.h"

namespace lakemark {
namespace {

using Numbers = std::vector<double>;

Numbers Repeat(const Numbers& values, int times, Numbers before = {}) {
  for (int time = 0; time < times; ++time)
    before.insert(before.end(), values.begin(), values.end());
  return before;
}

Numbers Around(double level, int count, double noise, std::mt19937& random, Numbers before = {}) {
  for (int at = 0; at < count; ++at)
    before.push_back(level * std::lognormal_distribution(0.0, noise)(random));
  return before;
}

std::vector<std::size_t> Places(const Numbers& values, double threshold = 0.05) {
  std::vector<std::size_t> places;
  for (const auto& point : FindChangePoints(values, threshold)) places.push_back(point.index);
  return places;
}

TEST(ChangePoints, OneSpikeIsNoShiftButALastingStepIs) {
  const Numbers steady = Repeat({100, 101, 99}, 10);
  EXPECT_THAT(Places(Repeat({130, 100, 101}, 1, steady), 0), ElementsAre());
  const auto points = FindChangePoints(Repeat({130, 131, 129}, 4, steady), 0);
  ASSERT_EQ(points.size(), 1);
  EXPECT_EQ(points[0].index, 30);
  EXPECT_DOUBLE_EQ(points[0].change(), 0.3);
}

TEST(ChangePoints, ALargeStepCountsFromItsThirdPoint) {
  const Numbers steady = {100, 102, 99, 101, 98};
  EXPECT_THAT(Places(Repeat({200}, 2, Repeat(steady, 4))), ElementsAre());
  EXPECT_THAT(Places(Repeat({200, 203, 198}, 1, steady)), ElementsAre(5));
  EXPECT_THAT(Places(Repeat({200, 203, 198}, 1, Repeat(steady, 200))), ElementsAre(1000));
}

TEST(ChangePoints, StepsAreFoundAtTheirPlacesAndSmallOnesLeftOut) {
  std::mt19937 random(5);
  Numbers values;
  for (const auto& [level, count] : {std::pair{100, 70}, {150, 9}, {100, 200}, {103, 60}, {70, 25}})
    values = Around(level, count, 0.004, random, values);
  EXPECT_THAT(Places(values), ElementsAre(70, 79, 339));
  EXPECT_THAT(Places(values, 0.01), ElementsAre(70, 79, 279, 339));
}

TEST(ChangePoints, OddSeriesAreSafe) {
  for (const Numbers& values :
       {Numbers{}, Numbers{1}, Repeat({0}, 50), Repeat({1e300, -1e300}, 40)})
    EXPECT_THAT(Places(values, 0), ElementsAre());
  EXPECT_THAT(Places(Repeat({5}, 20, Repeat({0}, 20))), ElementsAre(20));
}

TEST(ChangePoints, StableSeriesOfAnyShapeRarelyAlarm) {
  std::mt19937 random(9);
  const std::vector<std::function<double()>> shapes = {
      [&] { return std::normal_distribution(100.0, 10.0)(random); },
      [&] { return std::lognormal_distribution(0.0, 1.5)(random); },
      [&] {
        return std::normal_distribution(std::bernoulli_distribution(0.2)(random) ? 150.0
                                                                                 : 100.0)(random);
      },
      [&] { return 10.0 + std::poisson_distribution(1.0)(random); }};
  for (const std::size_t count : {9, 14, 30, 80, 300}) {
    int alarms = 0;
    constexpr int kTrials = 2000;
    for (int trial = 0; trial < kTrials; ++trial) {
      Numbers values(count);
      std::ranges::generate(values, shapes[trial % shapes.size()]);
      alarms += Places(values, 0).empty() ? 0 : 1;
    }
    EXPECT_LE(alarms, kTrials / 100) << count;
  }
}

TEST(ChangePoints, AStepOfTwiceTheNoiseIsNearlyAlwaysFound) {
  std::mt19937 random(10);
  int found = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const auto places = Places(Around(1.22, 30, 0.1, random, Around(1, 70, 0.1, random)));
    found += places.size() == 1 && places[0] >= 65 && places[0] <= 75 ? 1 : 0;
  }
  EXPECT_GE(found, 190);
}

TEST(Events, AnAcknowledgementHoldsWhenTheShiftMovesAndSparesTheNext) {
  const auto events = [](const Numbers& values, const std::vector<Acknowledgement>& seen) {
    std::vector<std::int64_t> indexes(values.size());
    std::iota(indexes.begin(), indexes.end(), 100);
    return EventsOf("s", indexes, values, 0.05, seen);
  };
  const Numbers once = Repeat({130, 131, 129, 130, 131}, 1, Repeat({100, 101, 99}, 10));
  const Event first = events(once, {}).at(0);
  EXPECT_EQ(first.first_point, "130");
  EXPECT_TRUE(first.alerts());

  const std::vector<Acknowledgement> seen = {{first.track_id, "128", "slower", {""}, "known"}};
  const auto twice = events(Repeat({200, 201, 199}, 3, once), seen);
  ASSERT_EQ(twice.size(), 2);
  EXPECT_FALSE(twice[0].alerts());
  EXPECT_TRUE(twice[1].alerts());
  const Numbers mended = Repeat({100, 101, 99}, 4, once);
  EXPECT_FALSE(events(mended, {}).at(0).alerts());
  EXPECT_FALSE(events(Repeat({150, 151, 149}, 4, mended), {}).at(0).alerts());
}

TEST(Levels, TheyAreWhatTheSummariesSay) {
  std::mt19937 random(4);
  const auto rarely = [&] { return std::bernoulli_distribution(0.03)(random); };
  RowsByTable rows;
  rows["fact_runs"].push_back({{"run_id", "x-1"}, {"experiment_id", "x"}});
  for (int number = 0; number < 600; ++number) {
    const int round = number / 100;
    Json& row = rows["fact_queries"].emplace_back(
        Json{{"execution_id", std::to_string(number)},
             {"run_id", "x-1"},
             {"query", fmt::format("q{}", number % 100)},
             {"stream", 0},
             {"iteration", std::max(round, 1)},
             {"warmup", round == 0},
             {"cold", round == 1 && rarely()},
             {"status", rarely()   ? "error"
                        : rarely() ? "cancelled"
                                   : "ok"},
             {"judged", !rarely()},
             {"spent_seconds", std::lognormal_distribution(0.0, 1.0)(random)}});
    if (rarely()) row["caveat"] = "suspected_result_cache";
  }
  const Store store = Store::Open(TestFolder(), [](const auto& said) { FAIL() << said; });
  PublishRows(store, {"x"}, rows);
  RunLevels run{ReadExperiment(store, "x").at(0)};
  ReadLevels(store, {{&run}});
  const RunSummary summaries = Summarize(run.run);
  ASSERT_EQ(run.levels.size(), 100);
  for (const auto& level : run.levels) {
    const QuerySummary& summary = summaries.at(level.query);
    EXPECT_EQ(level.ok, summary.status == "ok");
    EXPECT_NEAR(level.seconds.value_or(0), summary.comparable() ? summary.median() : 0, 1e-12);
    EXPECT_EQ(level.cold_seconds, summary.cold_seconds);
  }
}

}  // namespace
}  // namespace lakemark
