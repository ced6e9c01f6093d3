#include "api/narrator.h"

#include <algorithm>

#include "api/past.h"
#include "api/resumption.h"
#include "base/error.h"
#include "harness/finding.h"

namespace lakemark {
namespace {

constexpr std::size_t kRunsThatAreUsual = 5;

auto PlaceIn(const Track& track, const RunRecord& run) {
  return std::ranges::find(track.runs, run.run_id,
                           [](const RunLevels& one) -> auto& { return one.run.run_id; });
}

bool Holds(const Track& track, const RunRecord& run) {
  return PlaceIn(track, run) != track.runs.end();
}

// Gives earlier runs the times that they would have had beside this run's anchor.
void AsOnMachineOf(const RunLevels& run, std::vector<RunLevels>& earlier) {
  std::map<std::string, double> anchor_seconds;
  for (const auto& level : run.levels) {
    if (level.seconds && level.over_anchor)
      anchor_seconds[level.query] = *level.seconds / *level.over_anchor;
  }
  for (auto& one : earlier) {
    for (auto& level : one.levels) {
      if (level.over_anchor && anchor_seconds.contains(level.query))
        level.seconds = *level.over_anchor * anchor_seconds.at(level.query);
    }
  }
}

}  // namespace

Narrator::Narrator(RunFinder& finder, const NamedRuns& named, const HistoryOptions& options)
    : store_(finder.store()),
      runs_(named.WholeExperiment()),
      acknowledgements_(ReadAcknowledgements(store_)),
      options_(OptionsOnRecord(runs_.front()).value_or(RunOptions{})) {
  for (auto& run : runs_) ReadDetails(named.store, run);
  const RunRecord& first = runs_.front();
  std::vector<RunRecord> listed;
  std::ranges::copy_if(finder.listed(), std::back_inserter(listed), [&](const RunRecord& other) {
    return other.benchmark == first.benchmark && other.experiment_id != first.experiment_id &&
           HasLabels(other, options);
  });
  RequireLabels(finder.listed(), options);
  // The runs themselves are in it whatever their labels, and wherever they are stored.
  listed.insert(
      std::ranges::lower_bound(listed, first.started_at, std::greater{}, &RunRecord::started_at),
      runs_.begin(), runs_.end());
  for (auto& track : AnchoredTracks(listed, options)) {
    const bool own =
        std::ranges::any_of(runs_, [&](const RunRecord& run) { return Holds(track, run); });
    (own ? own_tracks_ : other_tracks_).push_back(std::move(track));
  }
  AddLevels(store_, listed, options, own_tracks_);
}

RunStory Narrator::Tell(const RunRecord& run) const {
  RunStory story;
  for (const auto& track : own_tracks_) {
    if (Holds(track, run)) story.track = track;
  }
  const double threshold = run.threshold.value_or(kUsualThreshold);
  story.events = EventsOf(story.track, SeriesOf(story.track), threshold, acknowledgements_);
  std::vector<Event> alerts;
  std::ranges::copy_if(story.events, std::back_inserter(alerts), [&](const Event& event) {
    return event.alerts() && event.started_at <= run.started_at;
  });
  auto yardstick = FromHistory(story.track, run);
  if (!yardstick) yardstick = FromElsewhere(run);
  if (yardstick) yardstick->standard.threshold = threshold;
  if (yardstick && !options_.queries.empty()) yardstick->run.KeepThoseOf(run);
  story.diagnosis = Diagnose(run, std::move(yardstick), std::move(alerts), AdviceFor(run));
  return story;
}

// A gated run is held against its baseline's kind, and not against earlier tries of itself.
bool Narrator::MayMeasure(const RunRecord& other, const RunRecord& run) const {
  return other.started_at < run.started_at &&
         (!options_.baseline || other.HasLabel(*options_.baseline));
}

std::optional<RunRecord> Narrator::Whole(const RunRecord& listed) const try {
  return ReadRunWithDetails(store_, listed);
} catch (const Error& error) {
  store_.Tell(error.what());
  return std::nullopt;
}

std::optional<Yardstick> Narrator::FromHistory(const Track& track, const RunRecord& run) const {
  std::vector<RunLevels> earlier;
  for (auto one = track.runs.rbegin();
       one != track.runs.rend() && earlier.size() < kMostRunsForDrift; ++one) {
    if (MayMeasure(one->run, run) && std::ranges::any_of(one->levels, &Level::ok))
      earlier.insert(earlier.begin(), *one);
  }
  if (earlier.empty()) return std::nullopt;
  if (!track.anchor.empty()) AsOnMachineOf(*PlaceIn(track, run), earlier);
  const Standard standard{.in_turns = false, .drift = Drift(earlier)};
  if (earlier.size() > kRunsThatAreUsual)
    earlier.erase(earlier.begin(), earlier.end() - kRunsThatAreUsual);
  auto typical = Whole(earlier[MostTypical(earlier)].run);
  if (!typical) return std::nullopt;
  return Yardstick{std::move(*typical), std::move(earlier), standard, !track.anchor.empty()};
}

// The baseline, if that is the same engine. Or else its newest run under other conditions.
std::optional<Yardstick> Narrator::FromElsewhere(const RunRecord& run) const {
  if (run.position > 1 && run.engine == runs_.front().engine) {
    const bool in_turns = run.schedule == "turns";
    return Yardstick{
        runs_.front(), {}, {.in_turns = in_turns, .adaptive = in_turns && run.budget_seconds}};
  }
  const std::string side = SideName(run, runs_);
  const RunRecord* newest = nullptr;
  for (const auto& track : other_tracks_) {
    for (const auto& [other, levels] : track.runs) {
      if (track.side == side && other.scale == run.scale && MayMeasure(other, run) &&
          (newest == nullptr || other.started_at > newest->started_at)) {
        newest = &other;
      }
    }
  }
  auto whole = newest != nullptr && !run.anchor ? Whole(*newest) : std::nullopt;
  if (!whole) return std::nullopt;
  return Yardstick{std::move(*whole), {}, {.in_turns = false}};
}

}  // namespace lakemark
