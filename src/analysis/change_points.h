#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace lakemark {

struct ChangePoint {
  std::size_t index = 0;  ///< Of the first value at the new level.
  double before = 0;      ///< Both levels are medians.
  double after = 0;
  /// Chance gives such a one in few enough series that it can stand alone among dozens.
  bool strong = false;

  /// 0.25 is a quarter higher. It is infinite after a level of 0.
  double change() const;
};

/// The places where the values move to another level and stay there for three or more, if the
/// levels differ by at least the share `threshold`. A stable series has one in fewer than 1% of
/// cases, whatever the shape of its noise. docs/method.md gives the method.
std::vector<ChangePoint> FindChangePoints(std::span<const double> values, double threshold);

}  // namespace lakemark
