#include "analysis/comparison.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace lakemark {
namespace {

// Of the queries' intervals together, and again of the overall one. A regression is only one side
// of each, so that is also the most by which a gate errs.
constexpr double kMissRate = 0.01;

// Stands in for the noise of a single round, where there are too few to show it.
constexpr double kAssumedNoise = 0.1;
constexpr int kMostRepeatsAdvised = 100'000;
// So that a clock too coarse for a query cannot give a ratio of zero or infinity.
constexpr double kShortestSeconds = 1e-9;
constexpr double kWidestMargin = 100;

using ByRound = std::map<int, double>;

double Log(double seconds) { return std::log(std::max(seconds, kShortestSeconds)); }

// What is known of the logarithm of a ratio. It is `pairs` + `candidate` - `baseline`.
struct Difference {
  Centre pairs, candidate, baseline;
  Uncertainty drift;
  int samples = 0;

  double value() const { return pairs.value + candidate.value - baseline.value; }
  Uncertainty noise() const {
    return Combine({{pairs.uncertainty, candidate.uncertainty, baseline.uncertainty}});
  }
};

ByRound Pairs(const QuerySummary& baseline, const QuerySummary& candidate) {
  ByRound pairs;
  for (const auto& [round, seconds] : baseline.seconds) {
    const auto other = candidate.seconds.find(round);
    if (other != candidate.seconds.end() &&
        baseline.manners.at(round) == candidate.manners.at(round) &&
        baseline.attempts.at(round) == candidate.attempts.at(round)) {
      pairs[round] = Log(other->second) - Log(seconds);
    }
  }
  return pairs;
}

ByRound LogsTimedAs(const QuerySummary& summary, const std::string& manner) {
  ByRound logs;
  for (const auto& [round, seconds] : summary.seconds) {
    if (summary.manners.at(round) == manner) logs[round] = Log(seconds);
  }
  return logs;
}

const std::string& LastManner(const QuerySummary& summary) {
  return summary.manners.at(summary.seconds.rbegin()->first);
}

std::optional<Difference> DifferenceOf(const RunSummary& baseline, const RunSummary& candidate,
                                       const std::string& query, const Standard& standard) {
  if (!baseline.contains(query) || !baseline.at(query).comparable()) return std::nullopt;
  if (!candidate.contains(query) || !candidate.at(query).comparable()) return std::nullopt;
  const QuerySummary &before = baseline.at(query), &after = candidate.at(query);
  const ByRound old_logs = LogsTimedAs(before, LastManner(after));
  const ByRound new_logs = LogsTimedAs(after, LastManner(after));
  const std::size_t fewer = std::min(old_logs.size(), new_logs.size());
  Difference difference;
  if (const ByRound pairs = standard.in_turns ? Pairs(before, after) : ByRound{};
      !pairs.empty() && pairs.size() * 2 >= fewer) {
    difference.pairs = TrimmedMean(pairs);
    difference.samples = static_cast<int>(pairs.size());
    return difference;
  }
  if (fewer == 0) return std::nullopt;
  difference.candidate = TrimmedMean(new_logs);
  difference.baseline = TrimmedMean(old_logs);
  difference.drift = standard.drift.OfQuery(query);
  difference.samples = static_cast<int>(fewer);
  return difference;
}

Difference MeanDifference(const std::vector<Difference>& queries, const Drift& drift) {
  const auto mean = [&](Centre Difference::* part) {
    std::vector<Centre> centres;
    centres.reserve(queries.size());
    for (const auto& query : queries) centres.push_back(query.*part);
    return MeanOf(centres, queries.size());
  };
  const auto unpaired =
      std::ranges::count_if(queries, [](auto& one) { return one.drift.variance > 0; });
  Uncertainty shared = drift.OfSuite();
  shared.variance *=
      std::pow(static_cast<double>(unpaired) / static_cast<double>(queries.size()), 2);
  return {mean(&Difference::pairs), mean(&Difference::candidate), mean(&Difference::baseline),
          shared, std::ranges::min(queries, {}, &Difference::samples).samples};
}

std::optional<int> RepeatsNeeded(const Difference& difference, double limit, double miss_rate) {
  // An estimate on the very threshold would never be decided, but more rounds will move it off.
  const double size = std::abs(difference.value());
  const double room = size > limit ? size : std::max(limit - size, limit / 3);
  const double per_round = difference.samples < kLeastSamples
                               ? kAssumedNoise * kAssumedNoise
                               : difference.noise().variance * difference.samples;
  if (difference.drift.Margin(miss_rate) >= room) return std::nullopt;
  // No interval at this miss rate is narrower than two and a half standard errors.
  const double at_least =
      std::min<double>(per_round * std::pow(2.5 / room, 2), kMostRepeatsAdvised);
  for (int repeats = std::max({difference.samples + 1, kLeastSamples, static_cast<int>(at_least)});
       repeats < kMostRepeatsAdvised; repeats += 1 + repeats / 10) {
    const Uncertainty noise{per_round / repeats, repeats - 1.0};
    if (Combine({{noise, difference.drift}}).Margin(miss_rate) < room) return repeats;
  }
  return std::nullopt;
}

Contrast Weigh(const Difference& difference, double threshold, double miss_rate) {
  const double value = difference.value(), limit = std::log1p(threshold);
  Contrast contrast{.ratio = std::exp(value),
                    .uncertainty = Combine({{difference.noise(), difference.drift}}),
                    .samples = difference.samples};
  if (difference.samples >= kLeastSamples) {
    const double margin = std::min(contrast.uncertainty.Margin(miss_rate), kWidestMargin);
    contrast.low = std::exp(value - margin);
    contrast.high = std::exp(value + margin);
    if (std::abs(value) > std::max(limit, margin))
      contrast.verdict = value > 0 ? "slower" : "faster";
    if (std::abs(value) + margin < limit) contrast.verdict = "same";
  }
  if (contrast.verdict == "undecided")
    contrast.repeats_needed = RepeatsNeeded(difference, limit, miss_rate);
  return contrast;
}

}  // namespace

const Contrast* Comparison::Find(const std::string& query) const {
  const auto place = places.find(query);
  return place == places.end() ? nullptr : &queries[place->second].contrast;
}

Centre LogTime(const QuerySummary& summary) {
  return TrimmedMean(LogsTimedAs(summary, LastManner(summary)));
}

Comparison Compare(const RunSummary& baseline, const RunSummary& candidate,
                   const std::vector<std::string>& queries, const Standard& standard) {
  Comparison comparison{.paired = standard.in_turns};
  std::vector<Difference> differences;
  for (const auto& query : queries) {
    if (auto difference = DifferenceOf(baseline, candidate, query, standard)) {
      comparison.places[query] = comparison.queries.size();
      comparison.queries.push_back({query});
      comparison.paired &= difference->drift.variance == 0;
      differences.push_back(std::move(*difference));
    } else {
      comparison.left_out.push_back(query);
    }
  }
  if (differences.empty()) return comparison;
  const std::size_t looks = standard.adaptive ? kLooks.size() : 1;
  const double miss_rate = kMissRate / static_cast<double>(standard.comparisons * looks);
  for (std::size_t at = 0; at < differences.size(); ++at) {
    comparison.queries[at].contrast = Weigh(differences[at], standard.threshold,
                                            miss_rate / static_cast<double>(differences.size()));
  }
  comparison.overall =
      Weigh(MeanDifference(differences, standard.drift), standard.threshold, miss_rate);
  return comparison;
}

}  // namespace lakemark
