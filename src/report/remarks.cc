#include "report/remarks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "analysis/relative_times.h"
#include "analysis/twins.h"
#include "base/strings.h"
#include "base/units.h"

namespace lakemark {
namespace {

constexpr std::size_t kMostRatesShown = 5;
constexpr double kLongerBudget = 6;

std::string Repeats(const Findings& findings) {
  const RunRecord& first = findings.runs.front();
  std::int64_t fewest = first.repeats;
  for (const auto& [query, summary] : findings.summaries.front()) {
    if (first.budget_seconds && !summary.seconds.empty())
      fewest = std::min<std::int64_t>(fewest, std::ssize(summary.seconds));
  }
  return (fewest < first.repeats ? fmt::format("{} to ", fewest) : "") +
         Count(first.repeats, "repeat");
}

std::string Conditions(const Findings& findings) {
  const auto& runs = findings.runs;
  const RunRecord& first = runs.front();
  const auto all_share = [&](const auto& fact) {
    return !std::invoke(fact, first).empty() &&
           std::ranges::all_of(runs, [&](const RunRecord& run) {
             return std::invoke(fact, run) == std::invoke(fact, first);
           });
  };
  Lines parts;
  if (all_share(&RunRecord::format))
    parts.push_back(first.format == "native"                           ? "native tables"
                    : first.format == "parquet" && !first.pins.empty() ? "existing tables"
                                                                       : first.format + " files");
  if (all_share(&RunRecord::AllowanceText))
    parts.push_back(first.AllowanceText() + (runs.size() > 1 ? " each" : ""));
  if (first.streams > 0)
    parts.push_back(
        fmt::format("{} with seed {}", Count(first.streams, "stream"), first.seed.value_or(0)));
  if (all_share(&RunRecord::as_of)) parts.push_back("as of " + first.as_of);
  if (first.is_private) parts.emplace_back("private");
  if (findings.apart()) return Join(parts, ", ");
  parts.push_back(Count(first.warmups, "warm-up"));
  parts.push_back(Repeats(findings));
  if (runs.size() > 1 && first.schedule == "blocks") parts.emplace_back("one engine after another");
  if (first.attempt > 1) parts.push_back("in " + Count(first.attempt, "attempt"));
  return Join(parts, ", ");
}

Lines Caveats(const Findings& findings) {
  static const std::map<std::string, std::string> meanings = {
      {"checked_answers_differ", "passed the check, but with another answer than other engines"},
      {"empty_answer", "no rows, so agreement proves little"},
      {"suspected_result_cache",
       "repeats far quicker than the first try, as from a result cache; left out of the ratios"},
      {"unstable", "the answer changes from one execution to the next"}};
  std::map<std::string, Lines> places;
  for (const auto& query : findings.queries) {
    for (std::size_t run = 0; run < findings.runs.size(); ++run) {
      const std::string& caveat = findings.summaries[run].at(query).caveat;
      if (!meanings.contains(caveat)) continue;
      const bool of_all = caveat == "empty_answer";
      places[caveat].push_back(of_all ? query : query + " on " + findings.names[run]);
      if (of_all) break;
    }
  }
  Lines lines;
  for (const auto& [caveat, names] : places)
    lines.push_back(Listed(names) + ": " + meanings.at(caveat));
  return lines;
}

std::string DriftNote(const Findings& findings) {
  const Drift& drift = findings.standard.drift;
  return fmt::format(
      "These times were not taken in turns, so the intervals allow for {:.0f}% of drift, {}.",
      std::sqrt(drift.OfSuite().variance) * 100,
      drift.steps() == 0
          ? "assumed for want of a history"
          : "going by " + Count(static_cast<std::int64_t>(drift.steps()) + 1, "earlier run"));
}

std::string Bill(const RunRecord& run) {
  std::string text = "the whole run's cost is unknown";
  if (run.cost) {
    text = fmt::format("the whole run cost {}: {} at {}", FormatDollars(*run.cost),
                       FormatSeconds(run.billed_seconds.value_or(0)),
                       PriceText(run.price_per_hour.value_or(0), run.price_date));
  } else if (!run.price_per_hour) {
    text += ", for want of a price";
  }
  if (run.provision_seconds > 0) {
    text += "; its machines took " + FormatSeconds(run.provision_seconds) + " to start";
    if (run.queue_seconds > 0)
      text += ", after " + FormatSeconds(run.queue_seconds) + " in a queue";
  }
  return text;
}

// "q5, q20 ran 40% outside the engine, in scikit-learn", for each library.
Lines OutsideWork(const RunRecord& run) {
  struct Share {
    Lines queries;
    double outside = 0;
    double whole = 0;
  };
  std::map<std::string, Share> shares;
  for (const auto& execution : run.executions) {
    std::set<std::string> seen;
    for (const auto& step : execution.steps) {
      if (step.phase != "outside") continue;
      Share& share = shares[step.span];
      if (std::ranges::count(share.queries, execution.query) == 0)
        share.queries.push_back(execution.query);
      share.outside += step.seconds;
      if (seen.insert(step.span).second) share.whole += execution.spent_seconds;
    }
  }
  Lines lines;
  for (const auto& [library, share] : shares) {
    lines.push_back(fmt::format("{:.0f}% of the time of {} was spent outside the engine, in {}",
                                100 * share.outside / share.whole, Listed(share.queries), library));
  }
  return lines;
}

std::string Rates(const Findings& findings, std::size_t run) {
  std::vector<std::pair<double, std::string>> rates;
  for (const auto& query : findings.queries) {
    if (const auto rate = findings.summaries[run].at(query).rows_per_second())
      rates.emplace_back(*rate,
                         fmt::format("{} in {}", fmt::group_digits(std::llround(*rate)), query));
  }
  if (rates.size() <= kMostRatesShown)
    return fmt::to_string(fmt::join(std::views::values(rates), "; "));
  const auto& [least, most] = std::ranges::minmax(rates);
  return fmt::format("from {} to {}; --json has them all", least.second, most.second);
}

Lines TwinCosts(const Findings& findings) {
  std::map<std::string, Lines> by_pair;
  for (std::size_t at = 0; at < findings.runs.size(); ++at) {
    for (const auto& one : TwinsOf(findings.runs[at], findings.summaries[at])) {
      const double more = one.seconds - one.twin_seconds;
      by_pair[one.query + " against " + one.twin].push_back(fmt::format(
          "{} {} ({:.1f} times) on {}", FormatSeconds(std::abs(more)), more < 0 ? "less" : "more",
          one.seconds / one.twin_seconds, findings.names[at]));
    }
  }
  Lines lines;
  for (const auto& [pair, costs] : by_pair) lines.push_back(pair + ": " + Join(costs, "; "));
  return lines;
}

void AddNextSteps(const Findings& findings, Lines& lines) {
  const auto& budget = findings.runs.front().budget_seconds;
  const auto is_open = [](const Comparison& one) { return one.overall.verdict == "undecided"; };
  if (!findings.apart() && budget && std::ranges::any_of(findings.comparisons, is_open)) {
    lines.push_back(fmt::format("The budget of {} gave no verdict; try --budget {:.0f}s.",
                                FormatSeconds(*budget), std::ceil(kLongerBudget * *budget)));
  }
  if (findings.apart() && findings.GateStatus() == 3)
    lines.emplace_back(
        "`lakemark investigate` times both setups in turns, which rules out the machine.");
}

void AddRelativeTimes(const Findings& findings, Lines& lines) {
  Lines parts;
  for (const auto& [hot, cold, penalised] : RelativeTimes(findings.summaries)) {
    parts.push_back(fmt::format(
        "{} {:.2f} hot{}{}", findings.names[parts.size()], hot,
        cold ? fmt::format(", {:.2f} cold", *cold) : "",
        penalised > 0 ? fmt::format(", with {} penalised", Count(penalised, "query", "queries"))
                      : ""));
  }
  if (!parts.empty())
    lines.push_back("Against the best, by ClickBench's rule: " + Join(parts, "; "));
}

void AddAboutRuns(const Findings& findings, Lines& lines) {
  const RunRecord& first = findings.runs.front();
  for (std::size_t at = 0; at < findings.runs.size(); ++at) {
    const RunRecord& run = findings.runs[at];
    if (!findings.apart() && run.AllowanceText() != first.AllowanceText()) {
      lines.push_back(fmt::format("{}: has {}, against {}", findings.names[at], run.AllowanceText(),
                                  first.AllowanceText()));
    }
    if (!run.stand_in.empty())
      lines.push_back(fmt::format("{}: STAND-IN; these times say nothing of the real service",
                                  findings.names[at]));
    for (const auto& note : run.notes) lines.push_back(findings.names[at] + ": " + note);
    for (const auto& line : OutsideWork(run)) lines.push_back(findings.names[at] + ": " + line);
    if (const std::string rates = Rates(findings, at); !rates.empty())
      lines.push_back(findings.names[at] + ": rows a second: " + rates);
    if (!run.platform.empty()) lines.push_back(findings.names[at] + ": " + Bill(run));
  }
  if (findings.apart() && !(first.origin.empty() && findings.runs.back().origin.empty()))
    lines.emplace_back("Nothing shows that the data and the queries' texts were the same.");
}

}  // namespace

Lines Heading(const Findings& findings) {
  const std::string conditions = Conditions(findings);
  Lines lines = {Subject(findings.runs.back()) + (conditions.empty() ? "" : ": " + conditions)};
  for (std::size_t at = 0; findings.apart() && at < findings.runs.size(); ++at) {
    const RunRecord& run = findings.runs[at];
    lines.push_back(fmt::format("{} is {}: {} {}, {} UTC", findings.names[at], run.run_id,
                                run.engine, run.engine_version, Minute(run.started_at)));
  }
  return lines;
}

Lines Problems(const Findings& findings) {
  Lines lines;
  for (std::size_t index = 0; index < findings.runs.size(); ++index) {
    const RunRecord& run = findings.runs[index];
    if (!run.failure.empty()) lines.push_back(run.failure);
    std::vector<Remark> remarks;
    for (const auto& query : findings.queries) {
      const QuerySummary& summary = findings.summaries[index].at(query);
      const std::string& message = summary.error_message;
      if (summary.status == "ok" || message.empty() || message == run.failure) continue;
      remarks.push_back({query, fmt::format(" on {}, {}: {}", findings.names[index],
                                            InWords(summary.status), Shortened(message))});
    }
    std::ranges::move(SaidOnce(remarks), std::back_inserter(lines));
  }
  return lines;
}

Lines Notes(const Findings& findings) {
  Lines lines;
  for (const auto& difference : findings.unequal) lines.push_back("UNEQUAL " + difference);
  auto changes = findings.changes;
  std::erase_if(changes, [](const Change& change) { return change.unequal; });
  if (!changes.empty()) lines.push_back("Changed: " + Join(ChangeLines(changes), "; "));
  if (!std::ranges::all_of(findings.comparisons, &Comparison::paired))
    lines.push_back(DriftNote(findings));
  AddAboutRuns(findings, lines);
  AddRelativeTimes(findings, lines);
  AddNextSteps(findings, lines);
  std::ranges::move(TwinCosts(findings), std::back_inserter(lines));
  const RunRecord& first = findings.runs.front();
  Lines pins;
  for (const auto& [table, pin] : first.pins) pins.push_back(fmt::format("{} to {}", table, pin));
  if (!pins.empty()) lines.push_back("Pinned: " + Listed(pins));
  for (const auto& [name, query] : first.queries) {
    if (!query.relaxations.empty())
      lines.push_back(fmt::format("{}: checked loosely: {}", name, Join(query.relaxations, "; ")));
  }
  std::ranges::move(Caveats(findings), std::back_inserter(lines));
  for (std::size_t at = 0; at < findings.comparisons.size(); ++at) {
    if (const auto& left_out = findings.comparisons[at].left_out; !left_out.empty()) {
      lines.push_back(fmt::format("{}: left out of its overall ratio: {}", findings.names[at + 1],
                                  Listed(left_out)));
    }
  }
  return lines;
}

Lines BreachLines(const Findings& findings) {
  Lines lines = findings.refusals;
  for (std::size_t at = 0; at < findings.breaches.size(); ++at) {
    std::vector<Remark> remarks;
    for (const auto& [query, reason, detail] : findings.breaches[at]) {
      if (!query.empty() && !findings.summaries[at + 1].at(query).error_message.empty()) continue;
      remarks.push_back({query.empty() ? "the suite" : query,
                         fmt::format(" on {}, {}: {}", findings.runs[at + 1].engine_label,
                                     InWords(reason), Shortened(detail))});
    }
    std::ranges::move(SaidOnce(remarks), std::back_inserter(lines));
  }
  for (const auto& baseline : findings.baselines)
    std::ranges::move(BreachLines(baseline), std::back_inserter(lines));
  return lines;
}

}  // namespace lakemark
