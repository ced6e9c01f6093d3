#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/named_runs.h"
#include "api/past.h"
#include "api/verdicts.h"
#include "base/error.h"
#include "base/paths.h"
#include "codegen/project.h"
#include "report/dashboard.h"
#include "report/diagnosis_report.h"

namespace lakemark {
namespace {

constexpr std::size_t kRunsThatAreUsual = 5;
constexpr std::size_t kRunsThatShowDrift = 60;

Advice AdviceFor(const RunRecord& run) {
  const fs::path engines = SharedFolder() / "engines";
  fs::path folder = engines / fs::path(run.engine).filename();
  // An engine of the user's own is where the run found it.
  const Json request = Json::parse(run.request, nullptr, false);
  const int place = run.position - (request.contains("/options/anchor"_json_pointer) ? 2 : 1);
  const Json::json_pointer given(place < 0 ? "/options/anchor"
                                           : fmt::format("/options/engine/{}", place));
  if (request.contains(given)) {
    if (const fs::path name = ParseSpecification(request.at(given)).name; IsEnginePath(name))
      folder = fs::is_directory(name) ? name : name.parent_path();
  }
  std::vector files = {engines / "advice.yaml"};
  if (const fs::path own = folder / "advice.yaml"; fs::exists(own) && own != files.front())
    files.push_back(own);
  return Advice::Load(files);
}

// Tells the stories of an experiment's runs from the store's history.
class Narrator {
 public:
  Narrator(RunFinder& finder, const NamedRuns& named, const HistoryOptions& options)
      : store_(finder.store()), runs_(named.WholeExperiment()) {
    for (auto& run : runs_) ReadDetails(named.store, run);
    // The runs themselves stand first, whatever their labels and wherever they are stored.
    std::vector<RunRecord> listed;
    for (const auto& run : runs_) {
      listed.push_back(run);
      listed.back().executions.clear();
      for (const auto& [key, value] : options.labels) listed.back().labels[key] = value;
    }
    const RunRecord& first = runs_.front();
    std::ranges::copy_if(finder.listed(), std::back_inserter(listed), [&](const RunRecord& other) {
      return other.benchmark == first.benchmark && other.started_at < first.started_at;
    });
    all_tracks_ = ChooseTracks(listed, options);
    for (auto& track : all_tracks_) {
      if (track.runs.back().run.experiment_id != first.experiment_id) continue;
      RunRecord& own = track.runs.back().run;
      own.labels = first.labels;
      own_tracks_.push_back(track);
    }
    AddLevels(store_, listed, options, own_tracks_);
    acknowledgements_ = ReadAcknowledgements(store_);
  }

  const std::vector<RunRecord>& runs() const { return runs_; }

  RunStory Tell(const RunRecord& run) const {
    RunStory story;
    for (const auto& track : own_tracks_) {
      if (track.runs.back().run.run_id == run.run_id) story.track = track;
    }
    const double threshold = run.threshold.value_or(kUsualThreshold);
    story.events = EventsOf(story.track, SeriesOf(story.track), threshold, acknowledgements_);
    std::vector<Event> alerts;
    std::ranges::copy_if(story.events, std::back_inserter(alerts), &Event::alerts);
    auto yardstick = FromHistory(story.track);
    if (!yardstick) yardstick = FromElsewhere(run);
    if (yardstick) yardstick->standard.threshold = threshold;
    story.diagnosis = Diagnose(run, std::move(yardstick), std::move(alerts), AdviceFor(run));
    return story;
  }

 private:
  std::optional<RunRecord> Whole(const RunRecord& listed) const try {
    RunRecord run = ReadRun(store_, listed);
    ReadDetails(store_, run);
    return run;
  } catch (const Error& error) {
    store_.Tell(error.what());
    return std::nullopt;
  }

  std::optional<Yardstick> FromHistory(const Track& track) const {
    std::vector<RunLevels> earlier;
    for (std::size_t at = track.runs.size(); at > 1 && earlier.size() < kRunsThatShowDrift; --at) {
      const RunLevels& one = track.runs[at - 2];
      if (std::ranges::any_of(one.levels, &Level::ok)) earlier.insert(earlier.begin(), one);
    }
    if (earlier.empty()) return std::nullopt;
    const Standard standard{.in_turns = false, .drift = Drift(earlier)};
    if (earlier.size() > kRunsThatAreUsual)
      earlier.erase(earlier.begin(), earlier.end() - kRunsThatAreUsual);
    auto typical = Whole(earlier[MostTypical(earlier)].run);
    if (!typical) return std::nullopt;
    return Yardstick{std::move(*typical), std::move(earlier), standard};
  }

  // The newest run of the same engine under other conditions, or else the experiment's baseline.
  std::optional<Yardstick> FromElsewhere(const RunRecord& run) const {
    const std::string side = SideName(run, runs_);
    const RunRecord* newest = nullptr;
    for (const auto& track : all_tracks_) {
      const RunRecord& last = track.runs.back().run;
      if (track.side != side || last.experiment_id == run.experiment_id || last.scale != run.scale)
        continue;
      if (newest == nullptr || last.started_at > newest->started_at) newest = &last;
    }
    if (auto whole = newest != nullptr && !run.anchor ? Whole(*newest) : std::nullopt)
      return Yardstick{std::move(*whole), {}, {.in_turns = false}};
    if (run.position == 1 || run.engine != runs_.front().engine) return std::nullopt;
    return Yardstick{
        runs_.front(),
        {},
        {.in_turns = run.schedule == "turns", .adaptive = run.budget_seconds.has_value()}};
  }

  const Store& store_;
  std::vector<RunRecord> runs_;
  std::vector<Track> all_tracks_;
  std::vector<Track> own_tracks_;  // With their levels.
  std::vector<Acknowledgement> acknowledgements_;
};

}  // namespace

Report Analyze(const std::string& run, const HistoryOptions& history, const Context& context) {
  BeginOperation();
  RunFinder finder(context);
  const NamedRuns named = finder.Find(run);
  const Narrator narrator(finder, named, history);
  Report report;
  Json runs = Json::array();
  for (const auto& one : narrator.runs()) {
    if (std::ranges::count(named.runs, one.run_id, &RunRecord::run_id) == 0) continue;
    const Diagnosis diagnosis = narrator.Tell(one).diagnosis;
    report.text += (report.text.empty() ? "" : "\n\n") + TerminalReport(diagnosis);
    runs.push_back(JsonReport(diagnosis));
  }
  report.json = DumpJson({{"experiment_id", named.runs.front().experiment_id}, {"runs", runs}}, 2);
  return report;
}

Report WriteDashboard(const std::string& run, const HistoryOptions& history,
                      const std::filesystem::path& output, const Context& context) {
  BeginOperation();
  RequireWritable(output, "--output");
  RunFinder finder(context);
  const NamedRuns named = finder.Find(run);
  const Narrator narrator(finder, named, history);
  const Findings findings(narrator.runs());
  std::vector<RunStory> stories;
  stories.reserve(findings.runs.size());
  for (const auto& one : findings.runs) stories.push_back(narrator.Tell(one));
  WriteReportFile(output, Dashboard(findings, stories));
  return {"Wrote " + output.string() + "\n",
          DumpJson({{"experiment_id", named.runs.front().experiment_id},
                    {"output", fs::absolute(output)}},
                   2)};
}

}  // namespace lakemark
