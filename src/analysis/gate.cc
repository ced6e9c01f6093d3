#include "analysis/gate.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"

namespace lakemark {
namespace {

std::string SlowerBy(const Contrast& contrast) {
  return fmt::format("{:.2f} times the time ({:.2f} to {:.2f})", contrast.ratio.value(),
                     contrast.low.value(), contrast.high.value());
}

// Where nobody has checked the answers, their counts of rows are all the evidence there is.
bool GivesOtherRows(const QuerySummary& before, const QuerySummary& after) {
  if (before.status != "ok" || after.status != "ok" || after.verified_by == "expected" ||
      (before.verified() && after.verified()))
    return false;
  return before.row_counts.size() == 1 && !after.row_counts.empty() &&
         before.row_counts != after.row_counts;
}

std::optional<Breach> BreachOf(const std::string& query, const QuerySummary* before,
                               const QuerySummary* after, const Contrast* contrast) {
  const bool had_time = before != nullptr && before->status == "ok";
  if (after == nullptr)
    return before ? std::optional<Breach>({query, "missing", "it was not run"}) : std::nullopt;
  const std::string status = ReplaceAll(after->status, "_", " ");
  const std::string words =
      after->error_message.empty() ? status : status + ": " + after->error_message;
  if (after->wrong()) return Breach{query, "wrong_answer", words};
  if (after->failed() && (before == nullptr || !(before->failed() || before->wrong())))
    return Breach{query, "failed", words};
  if (!had_time) return std::nullopt;
  if (after->status != "ok") return Breach{query, "missing", words};
  if (GivesOtherRows(*before, *after)) {
    auto counts = after->row_counts;
    counts.erase(*before->row_counts.begin());
    return Breach{query, "wrong_answer",
                  fmt::format("{}, where the baseline has {}", Count(*counts.begin(), "row"),
                              *before->row_counts.begin())};
  }
  if (contrast == nullptr && before->comparable())
    return Breach{query, "missing", "it has no time that can be set against the baseline's"};
  if (contrast != nullptr && contrast->verdict == "slower")
    return Breach{query, "slower", SlowerBy(*contrast)};
  return std::nullopt;
}

}  // namespace

std::vector<Breach> Breaches(const RunSummary& baseline, const RunSummary& candidate,
                             const std::vector<std::string>& queries,
                             const Comparison& comparison) {
  std::vector<Breach> breaches;
  for (const auto& query : queries) {
    const auto in = [&](const RunSummary& run) {
      return run.contains(query) ? &run.at(query) : nullptr;
    };
    if (auto breach = BreachOf(query, in(baseline), in(candidate), comparison.Find(query)))
      breaches.push_back(std::move(*breach));
  }
  if (comparison.overall.verdict == "slower" && comparison.queries.size() > 1)
    breaches.push_back({"", "slower", SlowerBy(comparison.overall)});
  if (comparison.queries.empty() && breaches.empty())
    breaches.push_back({"", "missing", "no query has a time on both sides"});
  return breaches;
}

void AddThroughputBreach(const Scores& baseline, const Scores& candidate, const Standard& standard,
                         std::vector<Breach>& breaches) {
  const auto as_one_query = [](const Scores& scores) {
    RunRecord run;
    for (const double seconds : scores.elapsed_seconds) {
      const int round = static_cast<int>(run.executions.size()) + 1;
      run.executions.push_back({.iteration = round, .status = "ok", .seconds = seconds});
    }
    return Summarize(run);
  };
  const Contrast test =
      Compare(as_one_query(baseline), as_one_query(candidate), {""}, standard).overall;
  if (test.verdict == "slower")
    breaches.push_back({"", "slower", "the throughput test took " + SlowerBy(test)});
}

int GateStatus(std::span<const Breach> breaches) {
  const auto any = [&](std::string_view reason) {
    return std::ranges::count(breaches, reason, &Breach::reason) > 0;
  };
  return any("wrong_answer") ? 5 : any("failed") ? 1 : breaches.empty() ? 0 : 3;
}

}  // namespace lakemark
