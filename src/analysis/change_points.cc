#include "analysis/change_points.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>

#include "analysis/statistics.h"

namespace lakemark {
namespace {

using Values = std::span<const double>;

constexpr std::size_t kShortestLevel = 3;
// A level is judged by the values nearest to its edge.
constexpr std::size_t kMostValuesInALevel = 100;

// The scores that shuffled ranks pass in 1 of 200 cases when scanned for a step, and in 1 of 1,000
// when scanned for a stretch. They come from simulation, and a test holds them to it.
struct Critical {
  double count, step, stretch;
};
constexpr auto kCritical = std::to_array<Critical>({{12, 2.84, 2.89},
                                                    {14, 2.97, 3.13},
                                                    {16, 3.02, 3.27},
                                                    {20, 3.10, 3.53},
                                                    {30, 3.26, 3.81},
                                                    {60, 3.48, 4.15},
                                                    {100, 3.56, 4.37},
                                                    {200, 3.68, 4.57},
                                                    {500, 3.80, 4.83},
                                                    {5'000, 4.06, 5.25},
                                                    {1e6, 4.50, 6.30}});

double CriticalScore(std::size_t count, double Critical::* scan) {
  const auto size = static_cast<double>(count);
  const auto* above = std::ranges::lower_bound(kCritical, size, {}, &Critical::count);
  above = std::clamp(above, kCritical.begin() + 1, kCritical.end() - 1);
  const auto* below = above - 1;
  return std::lerp(below->*scan, above->*scan,
                   std::log(size / below->count) / std::log(above->count / below->count));
}

// Wilcoxon's statistic for any stretch of some values against the rest, in standard deviations.
class RankScores {
 public:
  explicit RankScores(Values values) : sums_(values.size() + 1) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t at) { return values[at]; });
    const auto count = static_cast<double>(values.size());
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
      while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
      const double rank = (static_cast<double>(first + end) - count) / 2;
      for (std::size_t at = first; at < end; ++at) sums_[order[at] + 1] = rank;
    }
    std::partial_sum(sums_.begin(), sums_.end(), sums_.begin());
  }

  // Ties are not allowed for. That errs to the safe side, where a few odd values among many equal
  // ones would otherwise score very high.
  double operator()(std::size_t first, std::size_t end) const {
    const auto count = static_cast<double>(sums_.size() - 1),
               size = static_cast<double>(end - first);
    return std::abs(sums_[end] - sums_[first]) /
           std::sqrt(size * (count - size) * (count + 1) / 12);
  }

 private:
  std::vector<double> sums_;
};

double MedianOf(Values values) { return Median({values.begin(), values.end()}); }

Values Tail(Values values, std::size_t most) { return values.last(std::min(most, values.size())); }
Values Head(Values values, std::size_t most) { return values.first(std::min(most, values.size())); }

// Ranks cannot tell a large step from a small one, so a few values would take days to count.
// They do at once if all lie beyond all their neighbours, and far beyond the noise.
bool IsLeap(Values values, std::size_t cut, double noises = 8) {
  constexpr std::size_t kFewestNeighbours = 5, kMostNeighbours = 30;

  const Values left = Tail(values.first(cut), kMostNeighbours);
  const Values right = Head(values.subspan(cut), kMostNeighbours);
  const auto [left_low, left_high] = std::ranges::minmax(left);
  const auto [right_low, right_high] = std::ranges::minmax(right);
  if (std::max(left.size(), right.size()) < kFewestNeighbours ||
      (left_high >= right_low && right_high >= left_low)) {
    return false;
  }
  const double before = MedianOf(left), after = MedianOf(right);
  double distances = 0;
  for (const double value : left) distances += std::abs(value - before);
  for (const double value : right) distances += std::abs(value - after);
  const double noise = distances / static_cast<double>(left.size() + right.size() - 2);
  return std::abs(after - before) > noises * noise;
}

ChangePoint LevelsAround(Values values, std::size_t cut) {
  return {cut, MedianOf(Tail(values.first(cut), kMostValuesInALevel)),
          MedianOf(Head(values.subspan(cut), kMostValuesInALevel))};
}

// Ranks find a step, but the values themselves place it better.
std::size_t Sharpen(Values values, std::size_t cut) {
  for (int pass = 0; pass < 2; ++pass) {
    const auto [index, before, after, strong] = LevelsAround(values, cut);
    if (before == after) break;
    const Values near = cut * 2 > values.size() ? Tail(values.first(cut), kMostValuesInALevel)
                                                : Head(values.subspan(cut), kMostValuesInALevel);
    const double reach =
        std::max(std::abs(after - before) / 2, RobustDeviation({near.begin(), near.end()}));
    const std::size_t first =
        std::max(cut, kMostValuesInALevel + kShortestLevel) - kMostValuesInALevel;
    const std::size_t last = std::min(cut + kMostValuesInALevel, values.size() - kShortestLevel);
    double misfit = 0, least = 0;
    for (std::size_t at = first; at <= last; ++at) {
      if (misfit <= least) std::tie(least, cut) = std::pair(misfit, at);
      const double lean = std::clamp(values[at] - std::midpoint(before, after), -reach, reach);
      misfit += after > before ? lean : -lean;
    }
  }
  return cut;
}

// The cuts around the highest or the lowest value, if it lies in a stretch with a leap at each end.
std::vector<std::size_t> LeapAndBack(Values values) {
  const auto [lowest, highest] = std::ranges::minmax_element(values);
  const double median = MedianOf(values);
  for (const auto extreme : {highest, lowest}) {
    const auto is_near = [&](double value) {
      return std::abs(value - *extreme) < std::abs(value - median);
    };
    std::size_t first = extreme - values.begin(), end = first;
    while (first > 0 && is_near(values[first - 1])) --first;
    while (end < values.size() && is_near(values[end])) ++end;
    if (std::min({first, end - first, values.size() - end}) >= kShortestLevel &&
        IsLeap(values.first(end), first) && IsLeap(values.subspan(first), end - first)) {
      return {first, end};
    }
  }
  return {};
}

// The strongest evidence of a change within `values`: one cut, two around a stretch, or none.
std::vector<std::size_t> Cuts(Values values) {
  constexpr std::size_t kLongestLeap = 10, kShortestStretch = 5;
  const std::size_t count = values.size();
  if (count < 2 * kShortestLevel) return {};
  if (static_cast<double>(count) >= kCritical.front().count) {
    const RankScores score(values);
    std::vector<std::size_t> cuts;
    double best = CriticalScore(count, &Critical::step);
    for (std::size_t cut = kShortestLevel; cut + kShortestLevel <= count; ++cut) {
      if (score(0, cut) > best) std::tie(best, cuts) = std::pair(score(0, cut), std::vector{cut});
    }
    if (!cuts.empty()) return {Sharpen(values, cuts.front())};
    best = CriticalScore(count, &Critical::stretch);
    for (std::size_t size = kShortestStretch; size * 2 <= count; size += size / 4) {
      for (std::size_t end = kShortestLevel + size; end + kShortestLevel <= count; ++end) {
        if (const double found = score(end - size, end); found > best)
          std::tie(best, cuts) = std::pair(found, std::vector{end - size, end});
      }
    }
    if (!cuts.empty()) return cuts;
  }
  for (std::size_t size = kShortestLevel; size <= kLongestLeap && size * 2 <= count; ++size) {
    for (const std::size_t cut : {count - size, size}) {
      if (IsLeap(values, cut)) return {cut};
    }
  }
  return LeapAndBack(values);
}

// With 0 and the count of values at its ends.
std::vector<std::size_t> AllCuts(Values values) {
  std::set<std::size_t> cuts = {0, values.size()};
  for (auto first = cuts.begin(); *first != values.size();) {
    const auto found = Cuts(values.subspan(*first, *std::next(first) - *first));
    for (const std::size_t cut : found) cuts.insert(*first + cut);
    if (found.empty()) ++first;
  }
  return {cuts.begin(), cuts.end()};
}

}  // namespace

double ChangePoint::change() const {
  return after == before ? 0 : (after - before) / std::abs(before);
}

std::vector<ChangePoint> FindChangePoints(std::span<const double> values, double threshold) {
  // A cut that was made while others were still unknown is weighed again between its neighbours.
  constexpr double kLeastScoreInPlace = 2.8;
  constexpr double kMoreToBeStrong = 0.6, kNoisesToBeStrong = 6;
  for (auto cuts = AllCuts(values);;) {
    std::vector<ChangePoint> points;
    std::vector<std::size_t> kept = {0};
    for (std::size_t at = 1; at + 1 < cuts.size(); ++at) {
      const Values around = values.subspan(kept.back(), cuts[at + 1] - kept.back());
      ChangePoint point = LevelsAround(around, Sharpen(around, cuts[at] - kept.back()));
      if (point.change() == 0 || std::abs(point.change()) < threshold) continue;
      const double score = RankScores(around)(0, point.index);
      if (score < kLeastScoreInPlace && !IsLeap(around, point.index)) continue;
      point.strong = score > CriticalScore(around.size(), &Critical::step) + kMoreToBeStrong ||
                     IsLeap(around, point.index, kNoisesToBeStrong);
      kept.push_back(point.index += kept.back());
      points.push_back(point);
    }
    kept.push_back(values.size());
    if (kept.size() >= cuts.size()) return points;
    cuts = std::move(kept);
  }
}

}  // namespace lakemark
