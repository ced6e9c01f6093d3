#include "experiment/schedule.h"

#include <algorithm>

namespace lakemark {

std::vector<Unit> UnitsOf(const std::vector<Workload>& workloads) {
  std::vector<Unit> units;
  const auto& groups = workloads.front().groups;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const std::size_t count = groups[group].queries.size();
    const auto changes_state = [&](const auto& one) { return one.groups[group].changes_state(); };
    if (!groups[group].source->serial || groups[group].in_streams() ||
        std::ranges::any_of(workloads, changes_state)) {
      units.push_back({group, 0, count});
    } else {
      for (std::size_t query = 0; query < count; ++query) units.push_back({group, query, 1});
    }
  }
  return units;
}

std::vector<Round> RoundsOf(int warmups, int repeats) {
  std::vector<Round> rounds;
  for (int iteration = 1; iteration <= warmups; ++iteration) rounds.push_back({iteration, true});
  for (int iteration = 1; iteration <= repeats; ++iteration) rounds.push_back({iteration, false});
  rounds.front().first = true;
  return rounds;
}

std::vector<Turn> TurnsAt(const std::vector<std::size_t>& sides, const Unit& unit,
                          const Round& round, bool flipped) {
  std::vector<Turn> turns;
  turns.reserve(sides.size());
  for (const std::size_t side : sides) turns.push_back({side, unit, round});
  if (flipped) std::ranges::reverse(turns);
  return turns;
}

std::vector<std::vector<Turn>> TakeTurns(const std::vector<std::size_t>& sides,
                                         const std::vector<Unit>& units,
                                         const std::vector<Round>& rounds, bool unit_by_unit) {
  std::vector<std::vector<Turn>> steps;
  for (std::size_t at = 0; at < units.size() * rounds.size(); ++at) {
    const std::size_t unit = unit_by_unit ? at / rounds.size() : at % units.size();
    const std::size_t round = unit_by_unit ? at % rounds.size() : at / units.size();
    steps.push_back(TurnsAt(sides, units[unit], rounds[round], round % 2 == 1));
  }
  return steps;
}

void Forecast::Expect(const Turn& turn) {
  Pace& pace = paces_[{turn.side, turn.unit.group, turn.unit.first}];
  ++pace.turns_left;
  if (!pace.seconds) ++unseen_turns_;
  seen_seconds_left_ += pace.seconds.value_or(0);
  ++total_;
}

void Forecast::Finish(const Turn& turn, double seconds) {
  Pace& pace = paces_.at({turn.side, turn.unit.group, turn.unit.first});
  if (!pace.seconds) unseen_turns_ -= pace.turns_left;
  seen_seconds_left_ -= pace.seconds.value_or(0) * static_cast<double>(pace.turns_left);
  pace = {pace.turns_left - 1, seconds};
  seen_seconds_left_ += seconds * static_cast<double>(pace.turns_left);
  seconds_spent_ += seconds;
  ++done_;
}

std::optional<double> Forecast::seconds_left() const {
  if (done_ == 0) return std::nullopt;
  const double average = seconds_spent_ / static_cast<double>(done_);
  return std::max(0.0, seen_seconds_left_) + average * static_cast<double>(unseen_turns_);
}

}  // namespace lakemark
