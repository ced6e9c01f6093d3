#include "analysis/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace lakemark {
namespace {

double MedianDistance(const std::vector<double>& values) {
  const double median = Median(values);
  std::vector<double> distances;
  distances.reserve(values.size());
  for (const double value : values) distances.push_back(std::abs(value - median));
  return Median(distances);
}

}  // namespace

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

double RelativeSpread(const std::vector<double>& values) {
  const double median = Median(values);
  return median > 0 ? MedianDistance(values) / median : 0;
}

double RobustDeviation(const std::vector<double>& values) {
  constexpr double kMedianDistanceOfNormal = 0.6745;
  return MedianDistance(values) / kMedianDistanceOfNormal;
}

double Uncertainty::Margin(double miss_rate) const {
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDoubles> student(
      std::max(1.0, degrees_of_freedom));
  return quantile(complement(student, miss_rate / 2)) * std::sqrt(variance);
}

Uncertainty Combine(std::span<const Uncertainty> parts) {
  double variance = 0, doubt = 0;
  for (const auto& part : parts) {
    variance += part.variance;
    doubt += part.variance * part.variance / std::max(1.0, part.degrees_of_freedom);
  }
  return {variance, doubt > 0 ? variance * variance / doubt : 1};
}

Centre TrimmedMean(const std::map<int, double>& by_round) {
  std::vector<double> sorted;
  sorted.reserve(by_round.size());
  for (const auto& [round, value] : by_round) sorted.push_back(value);
  std::ranges::sort(sorted);
  const std::size_t aside = (std::max<std::size_t>(sorted.size(), 5) - 5) / 5;
  const auto kept = std::span(sorted).subspan(aside, sorted.size() - 2 * aside);
  const auto count = static_cast<double>(kept.size());
  Centre centre{std::reduce(kept.begin(), kept.end()) / count, {}, {0, count - 1}};
  if (kept.size() < 2) return centre;

  double mean = 0;
  for (const auto& [round, value] : by_round) {
    mean += (centre.errors[round] = std::clamp(value, kept.front(), kept.back())) /
            static_cast<double>(sorted.size());
  }
  for (auto& [round, error] : centre.errors) {
    error = (error - mean) / std::sqrt(count * (count - 1));
    centre.uncertainty.variance += error * error;
  }
  return centre;
}

Centre MeanOf(std::span<const Centre> centres, std::size_t count) {
  const double weight = 1 / static_cast<double>(count);
  Centre mean;
  // The rounds that few queries have would otherwise count as fully as those that all have.
  std::map<int, double> shares;
  double all_shares = 0, most_freedom = 1;
  for (const auto& [value, errors, uncertainty] : centres) {
    mean.value += value * weight;
    all_shares += uncertainty.variance;
    most_freedom = std::max(most_freedom, uncertainty.degrees_of_freedom);
    for (const auto& [round, error] : errors) {
      mean.errors[round] += error * weight;
      shares[round] += uncertainty.variance / static_cast<double>(errors.size());
    }
  }
  double squares = 0;
  for (const auto& [round, error] : mean.errors) {
    mean.uncertainty.variance += error * error;
    squares += shares[round] * shares[round];
  }
  if (squares > 0) {
    mean.uncertainty.degrees_of_freedom =
        std::min(most_freedom, all_shares * all_shares / squares - 1);
  }
  return mean;
}

}  // namespace lakemark
