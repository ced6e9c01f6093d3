#pragma once

#include <map>
#include <optional>
#include <vector>

#include "experiment/recorder.h"

namespace lakemark {

/// For each unit in each round, the sides' turns.
using Steps = std::vector<std::vector<Turn>>;

/// Deals out an experiment's rounds: a fixed count, or with sampling as many as prove useful.
class Sampler {
 public:
  Sampler(const Experiment& experiment, const History& history);

  /// The warm-ups and the first repeats, with those that earlier attempts have begun.
  Steps First() const;
  /// What to run next, given what has been measured. Empty when the experiment is over.
  Steps More(const Recorder& recorder) const;

  /// Whether the budget allows the step that begins with this turn.
  bool Allows(const Turn& turn) const;
  /// `seconds` is what the whole step took, with its checking.
  void Finish(const Turn& turn, double seconds);
  /// Empty while the first repeats decide it.
  std::optional<double> seconds_left() const;

 private:
  std::size_t PlaceOf(const Unit& unit) const { return places_.at({unit.group, unit.first}); }
  Steps Between(const std::vector<int>& from, const std::vector<int>& to) const;

  const Experiment& experiment_;
  std::vector<std::size_t> sides_;
  std::vector<Unit> units_;
  std::vector<Lot> lots_;  // One for each unit.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> places_;
  std::vector<int> promised_;  // For each unit, the rounds that it gets whatever the budget.
  double seconds_spent_ = 0;
};

}  // namespace lakemark
