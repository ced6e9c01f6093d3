#include "api/past.h"

#include <algorithm>
#include <unordered_map>

#include "base/error.h"

namespace lakemark {
namespace {

bool IsAnchor(const RunRecord& run, const HistoryOptions& options) {
  return options.anchor ? run.engine_label == *options.anchor : run.anchor;
}

}  // namespace

void KeepLabelled(const HistoryOptions& options, std::vector<RunRecord>& listed) {
  for (const auto& [key, value] : options.labels) {
    std::erase_if(
        listed, [label = key + "=" + value](const RunRecord& run) { return !run.HasLabel(label); });
    if (listed.empty())
      throw BadInput("--label: no run in the history has {}={}; `lakemark runs` lists them", key,
                     value);
  }
}

std::vector<Track> AnchoredTracks(std::vector<RunRecord> listed, const HistoryOptions& options) {
  for (auto& run : listed) run.anchor = IsAnchor(run, options);
  if (options.anchor && std::ranges::none_of(listed, &RunRecord::anchor))
    throw BadInput("--anchor: no run's engine is called '{}'; `lakemark runs` lists them",
                   *options.anchor);
  return TracksOf(std::move(listed));
}

void AddLevels(const Store& store, const std::vector<RunRecord>& listed,
               const HistoryOptions& options, std::vector<Track>& tracks) {
  std::unordered_map<std::string, std::string> anchors;
  for (const auto& run : listed) {
    if (IsAnchor(run, options)) anchors.emplace(run.experiment_id, run.run_id);
  }
  std::vector<LevelsWanted> wanted;
  for (auto& track : tracks) {
    for (auto& run : track.runs) wanted.push_back({&run, anchors[run.run.experiment_id]});
  }
  ReadLevels(store, wanted);
}

Drift DriftBefore(const Store& store, const std::vector<RunRecord>& listed,
                  const RunRecord& baseline, const RunRecord& candidate) {
  for (auto& track : TracksOf(listed)) {
    auto& runs = track.runs;
    if (std::ranges::count(runs, baseline.run_id, [](auto& one) { return one.run.run_id; }) == 0)
      continue;
    // The step to the candidate is what is on trial, and must not widen its own interval.
    const std::string& last = std::max(baseline.started_at, candidate.started_at);
    std::erase_if(runs, [&](const RunLevels& one) { return one.run.started_at >= last; });
    if (runs.size() < 2) break;
    if (runs.size() > kMostRunsForDrift) runs.erase(runs.begin(), runs.end() - kMostRunsForDrift);
    std::vector<LevelsWanted> wanted;
    wanted.reserve(runs.size());
    for (auto& run : runs) wanted.push_back({&run});
    ReadLevels(store, wanted);
    return Drift(runs);
  }
  return {};
}

}  // namespace lakemark
