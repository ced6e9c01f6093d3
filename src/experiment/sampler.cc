#include "experiment/sampler.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lakemark {

Sampler::Sampler(const Experiment& experiment, const History& history)
    : experiment_(experiment),
      sides_(experiment.sides.size()),
      units_(UnitsOf(experiment.workloads)) {
  std::iota(sides_.begin(), sides_.end(), 0);
  std::map<std::string, int> begun;
  for (const auto& [id, past] : history.executions()) {
    seconds_spent_ += past.row.value("spent_seconds", 0.0);
    int& rounds = begun[past.row.at("query")];
    if (past.row.at("warmup") == false) rounds = std::max<int>(rounds, past.row.at("iteration"));
  }
  const auto& sampling = experiment.sampling;
  for (const auto& unit : units_) {
    places_[{unit.group, unit.first}] = lots_.size();
    Lot& lot = lots_.emplace_back();
    int promised = sampling && sampling->strict ? 1 : experiment.repeats;
    for (const auto& query : unit.In(experiment.workloads.front())) {
      // One more than were begun, so that a resumed engine is warmed up for every query.
      if (sampling) promised = std::max(promised, begun[query.source->shown_name()] + 1);
      lot.queries.push_back(query.source->shown_name());
    }
    promised_.push_back(promised);
  }
}

Steps Sampler::Between(const std::vector<int>& from, const std::vector<int>& to) const {
  Steps steps;
  for (int later = 1;; ++later) {
    const std::size_t before = steps.size();
    for (std::size_t at = 0; at < units_.size(); ++at) {
      const int iteration = from[at] + later;
      if (iteration > to[at]) continue;
      const bool flipped = (experiment_.warmups + iteration) % 2 == 0;
      steps.push_back(TurnsAt(sides_, units_[at], {iteration}, flipped));
    }
    if (steps.size() == before) return steps;
  }
}

Steps Sampler::First() const {
  Steps steps = TakeTurns(sides_, units_, RoundsOf(experiment_.warmups, experiment_.repeats),
                          experiment_.cold);
  std::ranges::move(Between(std::vector(units_.size(), experiment_.repeats), promised_),
                    std::back_inserter(steps));
  return steps;
}

Steps Sampler::More(const Recorder& recorder) const {
  if (!experiment_.sampling) return {};
  const Standard standard{.threshold = experiment_.threshold,
                          .adaptive = true,
                          .comparisons = std::max<std::size_t>(sides_.size() - 1, 1)};
  std::vector<int> so_far;
  std::ranges::transform(lots_, std::back_inserter(so_far), &Lot::rounds);
  const auto summaries = recorder.Summaries();
  return Between(so_far, NextRounds(std::span(summaries).first(experiment_.contestants()), lots_,
                                    experiment_.sampling->goal, standard,
                                    experiment_.sampling->budget_seconds - seconds_spent_));
}

bool Sampler::Allows(const Turn& turn) const {
  const std::size_t at = PlaceOf(turn.unit);
  if (turn.round.warmup || turn.round.iteration <= promised_[at]) return true;
  // A round that was refused ends the series, so that no number is skipped.
  return turn.round.iteration == lots_[at].rounds + 1 &&
         seconds_spent_ + lots_[at].seconds_per_round <=
             experiment_.sampling.value().budget_seconds;
}

void Sampler::Finish(const Turn& turn, double seconds) {
  seconds_spent_ += seconds;
  if (turn.round.warmup) return;
  Lot& lot = lots_[PlaceOf(turn.unit)];
  lot.seconds_per_round =
      lot.rounds == 0 ? seconds : std::lerp(lot.seconds_per_round, seconds, 0.3);
  lot.rounds = turn.round.iteration;
}

std::optional<double> Sampler::seconds_left() const {
  if (!experiment_.sampling || lots_.empty() || lots_.back().rounds < promised_.back())
    return std::nullopt;
  return std::max(0.0, experiment_.sampling->budget_seconds - seconds_spent_);
}

}  // namespace lakemark
