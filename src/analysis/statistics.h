#pragma once

#include <map>
#include <span>
#include <vector>

namespace lakemark {

/// `values` must not be empty.
double Median(std::vector<double> values);

/// The median distance from the median, as a share of the median.
double RelativeSpread(const std::vector<double>& values);

/// An estimate of normal noise's standard deviation that outliers do not move.
double RobustDeviation(const std::vector<double>& values);

/// How far off an estimate may be.
struct Uncertainty {
  double variance = 0;
  double degrees_of_freedom = 1;

  /// Half the width of Student's interval, which misses the truth with the chance `miss_rate`.
  double Margin(double miss_rate) const;
};

/// That of a sum of independent estimates, after Welch and Satterthwaite.
Uncertainty Combine(std::span<const Uncertainty> parts);

/// The centre of some measurements, one from each round.
struct Centre {
  double value = 0;
  /// Each round's part in the error. Their squares add up to the variance.
  std::map<int, double> errors;
  Uncertainty uncertainty;
};

/// The mean without the most extreme values, with Tukey and McLaughlin's error. Of the values
/// beyond five, a fifth are set aside at each end. `by_round` must not be empty.
Centre TrimmedMean(const std::map<int, double>& by_round);

/// The sum of `centres` over `count`. Errors of one round are not taken to be independent, since
/// the machine's state is shared within it.
Centre MeanOf(std::span<const Centre> centres, std::size_t count);

}  // namespace lakemark
