#include "api/past.h"

#include <algorithm>
#include <unordered_map>

#include "base/error.h"
#include "base/strings.h"

namespace lakemark {
namespace {

bool IsAnchor(const RunRecord& run, const HistoryOptions& options) {
  return options.anchor ? run.engine_label == *options.anchor : run.anchor;
}

}  // namespace

bool HasLabels(const RunRecord& run, const HistoryOptions& options) {
  return std::ranges::includes(run.labels, options.labels);
}

void RequireLabels(const std::vector<RunRecord>& listed, const HistoryOptions& options) {
  if (options.labels.empty() ||
      std::ranges::any_of(listed, [&](auto& run) { return HasLabels(run, options); }))
    return;
  std::vector<std::string> pairs;
  for (const auto& [key, value] : options.labels) pairs.push_back(key + "=" + value);
  throw BadInput("--label: no run has {}; `lakemark runs` lists them", Join(pairs, " and "));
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

Drift DriftUpTo(const Store& store, const std::vector<RunRecord>& listed, const RunRecord& baseline,
                const RunRecord& candidate, const std::string& label) {
  for (auto& track : TracksOf(listed)) {
    auto& runs = track.runs;
    if (std::ranges::count(runs, baseline.run_id, [](auto& one) { return one.run.run_id; }) == 0)
      continue;
    std::erase_if(runs, [&](const RunLevels& one) {
      return one.run.started_at > baseline.started_at ||
             one.run.started_at >= candidate.started_at ||
             (!label.empty() && !one.run.HasLabel(label));
    });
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
