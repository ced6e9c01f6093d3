#include "analysis/diagnosis.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "base/units.h"

namespace lakemark {
namespace {

// Below these, writing and other programs' use of the CPUs are ordinary.
constexpr double kLeastSpillBytes = 4 * kMebibyte;
constexpr double kLeastShareOfOthers = 0.15;

std::map<std::string, double> UsualSeconds(const std::vector<RunLevels>& runs) {
  std::map<std::string, std::vector<double>> times;
  for (const auto& run : runs) {
    for (const auto& level : run.levels) {
      if (level.seconds) times[level.query].push_back(*level.seconds);
    }
  }
  std::map<std::string, double> usual;
  for (const auto& [query, seconds] : times) usual[query] = Median(seconds);
  return usual;
}

// The yardstick's repeats, moved to the level that the history has, so that its own luck is gone.
RunSummary UsualSummary(const Yardstick& yardstick) {
  RunSummary summaries = Summarize(yardstick.run);
  const auto usual = UsualSeconds(yardstick.usual);
  for (auto& [query, summary] : summaries) {
    if (!summary.comparable() || !usual.contains(query) || summary.median() <= 0) continue;
    const double factor = usual.at(query) / summary.median();
    for (auto& [iteration, seconds] : summary.seconds) seconds *= factor;
  }
  return summaries;
}

PassRate PassRateOf(const RunSummary& summaries) {
  PassRate rate{summaries.size()};
  for (const auto& [query, summary] : summaries) {
    rate.ok += summary.status == "ok" ? 1 : 0;
    rate.verified += summary.status == "ok" && summary.verified() ? 1 : 0;
  }
  return rate;
}

std::vector<QueryFailure> FailuresOf(const RunRecord& run, const RunSummary& now,
                                     const RunSummary& before, const Advice& advice) {
  // An execution has the times of the steps that it finished.
  std::map<std::string, int> steps;
  for (const auto& execution : run.executions) {
    const QuerySummary& summary = now.at(execution.query);
    if (!summary.failed() || execution.status != summary.status || !run.origin.empty()) continue;
    const auto finished = std::ranges::count(execution.steps, "execute", &StepRecord::phase);
    if (finished > 0 || summary.status == "error") steps.emplace(execution.query, finished + 1);
  }
  std::vector<QueryFailure> failures;
  for (const auto& [query, summary] : now) {
    if (summary.status == "ok") continue;
    failures.push_back({query, summary.status, advice.CodeOf(summary), summary.error_message,
                        steps.contains(query) ? std::optional(steps.at(query)) : std::nullopt,
                        before.contains(query) && before.at(query).status == "ok"});
  }
  for (const auto& [query, summary] : before) {
    if (!now.contains(query))
      failures.push_back({query, "missing", "missing", "", {}, summary.status == "ok"});
  }
  std::ranges::sort(failures, NaturalLess, &QueryFailure::query);
  std::ranges::stable_sort(failures, std::greater{}, &QueryFailure::is_new);
  return failures;
}

std::optional<StepRecord> PartThatGrew(const Profile& before, const Profile& after) {
  std::vector<StepRecord> gains = after.parts;
  for (auto& gain : gains) {
    for (const auto& old : before.parts) {
      if (std::tie(old.step, old.phase, old.span) == std::tie(gain.step, gain.phase, gain.span))
        gain.seconds -= old.seconds;
    }
  }
  if (gains.empty() || before.parts.empty()) return std::nullopt;
  // A span lies within a phase, and says more if it holds most of that phase's gain.
  return std::ranges::max(
      gains, {}, [](const StepRecord& gain) { return gain.seconds * (gain.span.empty() ? 1 : 2); });
}

std::vector<std::string> CausesOf(const Slowdown& slowdown, const Diagnosis& diagnosis) {
  const auto changed = [&](std::string_view kind, bool of_query = false) {
    return std::ranges::any_of(diagnosis.changes, [&](const Change& change) {
      return change.kind == kind && (!of_query || change.name == slowdown.query);
    });
  };
  const Profile &before = slowdown.before, &after = slowdown.after;
  std::vector<std::string> codes;
  const auto add = [&](const char* code, bool holds) {
    if (holds) codes.emplace_back(code);
  };
  add("query_changed", changed("query", true) || changed("translation", true));
  add("spilled",
      before.spill_bytes && after.spill_bytes > 2 * *before.spill_bytes + kLeastSpillBytes);
  add("plan_changed", changed("plan", true) && !changed("query", true));
  // The rest hit every query alike, so they do not single out one whose slowdown is in doubt.
  if (!slowdown.clear() && diagnosis.comparison.overall.verdict != "slower") return codes;
  add("data_changed", changed("data"));
  add("compute_changed", changed("compute"));
  add("version_changed", changed("version"));
  add("setting_changed", changed("setting") && !changed("compute"));
  add("machine_changed", changed("machine") && !diagnosis.yardstick->anchored);
  add("machine_busy", before.share_of_others &&
                          after.share_of_others > *before.share_of_others + kLeastShareOfOthers);
  add("slow_planning", slowdown.part && slowdown.part->phase == "compile");
  add("unexplained", codes.empty());
  return codes;
}

void FindSlowdowns(const RunSummary& now, const RunSummary& before, Diagnosis& diagnosis) {
  auto old_profiles = ProfilesOf(diagnosis.yardstick->run), profiles = ProfilesOf(diagnosis.run);
  for (const auto& [query, contrast] : diagnosis.comparison.queries) {
    Slowdown slowdown{query, before.at(query).median(), now.at(query).median(), contrast};
    if (slowdown.seconds_lost() <= slowdown.usual_seconds * diagnosis.yardstick->standard.threshold)
      continue;
    slowdown.lasting = std::ranges::any_of(diagnosis.events, [&](const Event& event) {
      return event.first_point == diagnosis.run.run_id &&
             std::ranges::count(event.shifts, query, &Shift::query) > 0;
    });
    slowdown.before = old_profiles[query];
    slowdown.after = profiles[query];
    slowdown.part = PartThatGrew(slowdown.before, slowdown.after);
    slowdown.codes = CausesOf(slowdown, diagnosis);
    diagnosis.slowdowns.push_back(std::move(slowdown));
  }
  std::ranges::sort(diagnosis.slowdowns, std::greater{}, &Slowdown::seconds_lost);
}

std::vector<Recommendation> Recommend(const Diagnosis& diagnosis, const Advice& advice) {
  std::vector<Recommendation> all;
  const auto add = [&](const std::string& code, const std::string& query) {
    auto found = std::ranges::find(all, code, &Recommendation::code);
    if (found == all.end()) found = all.insert(all.end(), {code, {}, advice.For(code)});
    if (!query.empty()) found->queries.push_back(query);
  };
  for (const auto& failure : diagnosis.failures) add(failure.code, failure.query);
  for (const auto& slowdown : diagnosis.slowdowns) {
    for (const auto& code : slowdown.codes) add(code, slowdown.query);
  }
  // Nothing is known to be wrong with these, but nothing rules it out.
  if (all.empty() && std::ranges::any_of(diagnosis.changes, [](const Change& change) {
        return change.kind == "version" || change.kind == "setting";
      })) {
    for (const auto& slowdown : diagnosis.slowdowns) add("undecided", slowdown.query);
  }
  const auto is_earlier = [&](const Event& event) {
    return event.first_point != diagnosis.run.run_id;
  };
  if (std::ranges::any_of(diagnosis.events, is_earlier)) add("earlier_shift", "");
  if (diagnosis.passes.verified < diagnosis.passes.ok) add("unverified", "");
  return all;
}

}  // namespace

bool Diagnosis::unequal() const {
  return yardstick && yardstick->run.experiment_id != run.experiment_id &&
         std::ranges::any_of(changes, [&](const Change& change) {
           return change.unequal &&
                  !(yardstick->anchored && (change.kind == "machine" || change.kind == "compute"));
         });
}

std::size_t MostTypical(const std::vector<RunLevels>& runs) {
  const auto usual = UsualSeconds(runs);
  std::size_t best = 0;
  double least = HUGE_VAL;
  for (std::size_t at = 0; at < runs.size(); ++at) {
    // A query without a time counts as far off.
    auto distance = static_cast<double>(usual.size());
    for (const auto& level : runs[at].levels) {
      if (level.seconds) distance += std::abs(std::log(*level.seconds / usual.at(level.query))) - 1;
    }
    if (distance <= least + 1e-9) std::tie(least, best) = std::pair(distance, at);
  }
  return best;
}

Diagnosis Diagnose(RunRecord run, std::optional<Yardstick> yardstick, std::vector<Event> events,
                   const Advice& advice) {
  Diagnosis diagnosis{
      .run = std::move(run), .yardstick = std::move(yardstick), .events = std::move(events)};
  const RunSummary now = Summarize(diagnosis.run);
  RunSummary before;
  if (const auto& against = diagnosis.yardstick) {
    before = UsualSummary(*against);
    diagnosis.changes = AllChanges(against->run, diagnosis.run);
    diagnosis.comparison = Compare(before, now, QueriesOf({diagnosis.run}), against->standard);
    FindSlowdowns(now, before, diagnosis);
  }
  diagnosis.passes = PassRateOf(now);
  diagnosis.passes_before = PassRateOf(before);
  diagnosis.failures = FailuresOf(diagnosis.run, now, before, advice);
  diagnosis.outliers = OutliersOf(diagnosis.run);
  diagnosis.recommendations = Recommend(diagnosis, advice);
  return diagnosis;
}

}  // namespace lakemark
