#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "codegen/workload.h"

namespace lakemark {

/// Queries of one group that a side runs before the next side has its turn.
struct Unit {
  std::size_t group = 0;
  std::size_t first = 0;
  std::size_t count = 1;

  std::span<const CompiledQuery> In(const Workload& workload) const {
    return std::span(workload.groups[group].queries).subspan(first, count);
  }
};

struct Round {
  int iteration = 1;  ///< Warm-ups and repeats each count from 1.
  bool warmup = false;
  bool first = false;
};

struct Turn {
  std::size_t side = 0;
  Unit unit;
  Round round;
};

/// Each query alone, but a group whole when it is concurrent or in streams, or on any side changes
/// state.
std::vector<Unit> UnitsOf(const std::vector<Workload>& workloads);

std::vector<Round> RoundsOf(int warmups, int repeats);

std::vector<Turn> TurnsAt(const std::vector<std::size_t>& sides, const Unit& unit,
                          const Round& round, bool flipped);

/// For each unit in each round, the sides' turns. Their order flips from round to round, so that
/// drift hits all alike. With `unit_by_unit`, a unit has all its rounds before the next one starts.
std::vector<std::vector<Turn>> TakeTurns(const std::vector<std::size_t>& sides,
                                         const std::vector<Unit>& units,
                                         const std::vector<Round>& rounds, bool unit_by_unit);

/// Estimates the time left from how long each side last took over each unit.
class Forecast {
 public:
  void Expect(const Turn& turn);
  void Finish(const Turn& turn, double seconds);

  std::size_t done() const { return done_; }
  std::size_t total() const { return total_; }
  std::optional<double> seconds_left() const;

 private:
  struct Pace {
    std::size_t turns_left = 0;
    std::optional<double> seconds;
  };

  std::map<std::tuple<std::size_t, std::size_t, std::size_t>, Pace> paces_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  std::size_t unseen_turns_ = 0;
  double seen_seconds_left_ = 0;
  double seconds_spent_ = 0;
};

}  // namespace lakemark
