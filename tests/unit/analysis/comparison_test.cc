#include "analysis/comparison.h"

#include <random>

#include "analysis/gate.h"
#include "analysis/sampling.h"
#include "support/support.h"

namespace lakemark {
namespace {

using Factors = std::map<std::string, double>;

ExecutionRecord Timed(const std::string& query, int iteration, double seconds) {
  return {query, iteration, false, false, "ok", "expected", seconds};
}

// Paired noise of 10%, and now and then an execution that takes far longer.
double Noise(std::mt19937& random) {
  const double spike = std::bernoulli_distribution(0.03)(random) ? 1.8 : 1;
  return spike * std::lognormal_distribution(0.0, 0.07)(random);
}

Factors Suite(int queries, double factor = 1) {
  Factors factors;
  for (int number = 1; number <= queries; ++number) factors["q" + std::to_string(number)] = factor;
  return factors;
}

std::vector<std::string> NamesIn(const Factors& factors) {
  std::vector<std::string> names;
  for (const auto& [name, factor] : factors) names.push_back(name);
  return names;
}

RunSummary Noisy(const Factors& factors, int rounds, std::mt19937& random) {
  RunRecord run;
  for (int iteration = 1; iteration <= rounds; ++iteration) {
    for (const auto& [query, factor] : factors)
      run.executions.push_back(Timed(query, iteration, factor * Noise(random)));
  }
  return Summarize(run);
}

bool Differs(const Comparison& comparison) {
  const auto differs = [](const Contrast& one) {
    return one.verdict == "slower" || one.verdict == "faster";
  };
  return differs(comparison.overall) ||
         std::ranges::any_of(comparison.queries, differs, &QueryContrast::contrast);
}

// A round of one query takes a second.
Comparison Sample(const Factors& factors, double budget, std::mt19937& random) {
  const Standard standard{.adaptive = true};
  std::vector<RunSummary> sides(2);
  std::vector<Lot> lots;
  for (const auto& [query, factor] : factors) lots.push_back({{query}, 0, 1});
  for (std::vector<int> targets(lots.size(), kLooks[0]);;) {
    const double before = budget;
    for (std::size_t at = 0; at < lots.size(); ++at) {
      for (Lot& lot = lots[at]; lot.rounds < targets[at]; --budget) {
        ++lot.rounds;
        for (std::size_t side = 0; side < 2; ++side) {
          QuerySummary& summary = sides[side].try_emplace(lot.queries[0], "ok").first->second;
          summary.seconds[lot.rounds] =
              Noise(random) * (side == 1 ? factors.at(lot.queries[0]) : 1);
          summary.manners[lot.rounds] = "arrow";
          summary.attempts[lot.rounds] = 1;
        }
      }
    }
    EXPECT_GE(budget, 0);
    if (budget == before) return Compare(sides[0], sides[1], NamesIn(factors), standard);
    targets = NextRounds(sides, lots, Goal::kVerdicts, standard, budget);
  }
}

TEST(Statistics, MedianSpreadAndInterval) {
  EXPECT_EQ(Median({4, 1, 3, 2}), 2.5);
  EXPECT_DOUBLE_EQ(RelativeSpread({9, 10, 11, 10, 500}), 0.1);
  // Mean 0.2, standard error 0.1 / sqrt(3), and t = 4.3027 with two degrees of freedom.
  const Centre few = TrimmedMean({{1, 0.1}, {2, 0.2}, {3, 0.3}});
  EXPECT_NEAR(few.value, 0.2, 1e-12);
  EXPECT_NEAR(few.uncertainty.Margin(0.05), 0.2484, 1e-4);
}

TEST(Statistics, AnOutlierIsSetAside) {
  std::map<int, double> values = {{10, 1000}};
  for (int round = 1; round <= 9; ++round) values[round] = round;
  const Centre centre = TrimmedMean(values);
  EXPECT_DOUBLE_EQ(centre.value, 5.5);
  // Winsorized, they are 2, 2, 3 ... 9, 9, with squares about the mean of 66.5.
  EXPECT_DOUBLE_EQ(centre.uncertainty.variance, 66.5 / (8 * 7));
  EXPECT_EQ(centre.uncertainty.degrees_of_freedom, 7);
}

TEST(Statistics, QueriesThatMoveTogetherDoNotNarrowTheSuitesInterval) {
  const Centre one = TrimmedMean({{1, 0.1}, {2, 0.5}, {3, 0.2}, {4, 0.3}});
  const Centre mean = MeanOf(std::vector(20, one), 20);
  EXPECT_NEAR(mean.uncertainty.Margin(0.01), one.uncertainty.Margin(0.01), 1e-9);
}

TEST(Summary, OneFailureVoidsTheQuerysTimes) {
  RunRecord run{.executions = {{"q", 1, true, false, "wrong_answer"}, Timed("q", 1, 0.5)}};
  const QuerySummary summary = Summarize(run).at("q");
  EXPECT_EQ(summary.status, "wrong_answer");
  EXPECT_FALSE(summary.comparable());
}

TEST(Summary, WarmUpsAndColdTriesStayOutOfTheMedian) {
  RunRecord run{.executions = {Timed("q", 1, 100), Timed("q", 1, 9), Timed("q", 2, 1)}};
  run.executions[0].warmup = true;
  run.executions[1].cold = true;
  EXPECT_EQ(Summarize(run).at("q").median(), 1);
  EXPECT_EQ(Summarize(run).at("q").cold_seconds, 9);
}

TEST(Comparison, TimesTakenInDifferentWaysAreNotCompared) {
  RunRecord plain{.executions = {Timed("a", 1, 1), Timed("b", 1, 1), Timed("c", 1, 1)}},
      other = plain;
  other.executions[0].cold = true;
  other.executions[1].sink = "parquet";
  EXPECT_THAT(Compare(Summarize(plain), Summarize(other), {"a", "b", "c"}, {}).left_out,
              ElementsAre("a", "b"));
}

TEST(Comparison, TimesOfTwoAttemptsAreNotPaired) {
  RunRecord first{.executions = {Timed("a", 1, 1), Timed("a", 2, 1), Timed("a", 3, 1)}},
      second = first;
  EXPECT_EQ(Compare(Summarize(first), Summarize(second), {"a"}, {}).overall.verdict, "same");
  for (auto& execution : second.executions) execution.attempt = 2;
  const auto apart = Compare(Summarize(first), Summarize(second), {"a"}, {});
  EXPECT_FALSE(apart.paired);
  EXPECT_EQ(apart.overall.verdict, "undecided");
}

TEST(Comparison, TooFewSamplesDecideNothing) {
  std::mt19937 random(1);
  for (const int rounds : {1, 2}) {
    const Contrast contrast =
        Compare(Noisy(Suite(1), rounds, random), Noisy(Suite(1, 100), rounds, random), {"q1"}, {})
            .overall;
    EXPECT_EQ(contrast.verdict, "undecided");
    EXPECT_FALSE(contrast.low);
    EXPECT_EQ(contrast.repeats_needed, 3);
  }
}

TEST(Comparison, APairedDifferenceMustBeBothSureAndPastTheThreshold) {
  for (const auto& [verdict, factor] :
       Factors{{"same", 1.04}, {"slower", 1.06}, {"faster", 1 / 1.06}}) {
    RunRecord baseline, candidate;
    for (int round = 1; round <= 6; ++round) {
      // The machine's own changes of speed hit both alike.
      baseline.executions.push_back(Timed("q", round, round));
      candidate.executions.push_back(Timed("q", round, round * (factor + round % 2 * 1e-3)));
    }
    EXPECT_EQ(Compare(Summarize(baseline), Summarize(candidate), {"q"}, {}).overall.verdict,
              verdict);
  }
}

TEST(Comparison, FalseAlarmsAreRareAndTheRepeatsNeededAreEnough) {
  const Factors suite = Suite(10);
  std::mt19937 random(7);
  int alarms = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const int rounds = 3 + trial % 20;
    alarms += Differs(Compare(Noisy(suite, rounds, random), Noisy(suite, rounds, random),
                              NamesIn(suite), {}))
                  ? 1
                  : 0;
  }
  EXPECT_LE(alarms, 6);

  int undecided = 0, then_decided = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const auto contrast = [&](int rounds) {
      return Compare(Noisy(Suite(1), rounds, random), Noisy(Suite(1, 1.15), rounds, random), {"q1"},
                     {})
          .overall;
    };
    if (const auto needed = contrast(8).repeats_needed) {
      ++undecided;
      then_decided += contrast(std::min(*needed, 200)).verdict == "slower" ? 1 : 0;
    }
  }
  EXPECT_GT(then_decided * 2, undecided);
}

TEST(Comparison, DriftBetweenRunsIsAssumedUntilAHistoryShowsIt) {
  const Factors suite = Suite(5);
  std::mt19937 random(3);
  const auto history = [&](double drift) {
    std::vector<RunLevels> runs(40);
    for (auto& run : runs) {
      const double speed = std::lognormal_distribution(0.0, drift)(random);
      for (const auto& [query, factor] : suite) run.levels.push_back({query, true, speed});
    }
    return Drift(runs);
  };
  const auto verdict = [&](double factor, const Drift& drift) {
    return Compare(Noisy(suite, 30, random), Noisy(Suite(5, factor), 30, random), NamesIn(suite),
                   {.in_turns = false, .drift = drift})
        .overall.verdict;
  };
  EXPECT_EQ(verdict(1.2, {}), "undecided");
  EXPECT_EQ(verdict(1.2, history(0.01)), "slower");
  EXPECT_EQ(verdict(1.6, {}), "slower");
  EXPECT_EQ(verdict(1.6, history(0.25)), "undecided");
}

TEST(Sampling, LookingOftenRaisesNoMoreFalseAlarmsAndFavoursNoSide) {
  std::mt19937 random(11);
  int alarms = 0;
  double lean = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const Comparison comparison = Sample(Suite(4), 120, random);
    alarms += Differs(comparison) ? 1 : 0;
    lean += std::log(comparison.overall.ratio.value()) / 150;
  }
  EXPECT_LE(alarms, 2);
  EXPECT_NEAR(lean, 0, 0.003);
}

TEST(Sampling, TheBudgetGoesToWhatIsClose) {
  std::mt19937 random(12);
  Factors suite = Suite(8);
  suite["q1"] = 10;
  suite["q2"] = 1.1;
  int caught = 0;
  for (int trial = 0; trial < 20; ++trial) {
    const Comparison comparison = Sample(suite, 320, random);
    EXPECT_EQ(comparison.Find("q1")->verdict, "slower");
    EXPECT_LE(comparison.Find("q1")->samples, 10);
    caught += comparison.Find("q2")->verdict == "slower" ? 1 : 0;
  }
  EXPECT_GE(caught, 18);
}

TEST(Gate, ASlowerThroughputTestIsABreach) {
  const Scores quick{.elapsed_seconds = {10, 10.1, 9.9, 10}},
      slow{.elapsed_seconds = {20, 20, 20, 20.3}};
  std::vector<Breach> breaches;
  AddThroughputBreach(slow, quick, {}, breaches);
  AddThroughputBreach(quick, {}, {}, breaches);
  EXPECT_EQ(GateStatus(breaches), 0);
  AddThroughputBreach(quick, slow, {}, breaches);
  EXPECT_EQ(GateStatus(breaches), 3);
}

TEST(Gate, WhatCountsAsABreach) {
  const auto breach = [](const std::string& before, const std::string& after) {
    std::vector<RunRecord> runs(2, {.executions = {Timed("fine", 1, 1)}});
    for (const auto& [side, status] : {std::pair{0, before}, {1, after}}) {
      if (status == "absent") continue;
      ExecutionRecord& execution = runs[side].executions.emplace_back(Timed("q", 1, 1));
      execution.status = status == "cached" ? "ok" : status;
      if (status == "cached") execution.caveat = "suspected_result_cache";
    }
    const auto baseline = Summarize(runs[0]), candidate = Summarize(runs[1]);
    const auto queries = QueriesOf(runs);
    const auto found =
        Breaches(baseline, candidate, queries, Compare(baseline, candidate, queries, {}));
    return (found.empty() ? "none" : found.front().reason) + " " +
           std::to_string(GateStatus(found));
  };
  for (const char* status : {"error", "timeout", "out_of_memory", "crashed"}) {
    EXPECT_EQ(breach("ok", status), "failed 1");
    EXPECT_EQ(breach("absent", status), "failed 1");
    EXPECT_EQ(breach("unsupported", status), "failed 1");
    EXPECT_EQ(breach("error", status), "none 0");
  }
  for (const char* status : {"absent", "unsupported", "not_run", "cancelled", "cached"})
    EXPECT_EQ(breach("ok", status), "missing 3") << status;
  for (const char* status : {"ok", "wrong_answer", "absent"}) {
    EXPECT_EQ(breach(status, "wrong_answer"), "wrong_answer 5");
    EXPECT_EQ(breach(status, "disputed"), "wrong_answer 5");
    EXPECT_EQ(breach(status, "ok"), "none 0");
  }
  EXPECT_EQ(GateStatus(Breaches({}, {}, {}, {})), 3);
}

}  // namespace
}  // namespace lakemark
