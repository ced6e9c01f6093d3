#include "report/times_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/strings.h"
#include "base/units.h"
#include "report/phrases.h"

namespace lakemark {
namespace {

std::string TimeCell(const QuerySummary& summary) {
  if (summary.seconds.empty())
    return summary.status == "ok" ? "not timed" : InWords(summary.status);
  const std::string median = FormatSeconds(summary.median());
  if (!summary.comparable()) return "cached? " + median;
  const auto count = summary.seconds.size();
  const std::string spread = count > 1 ? fmt::format("±{:.0f}%", summary.spread() * 100) : "";
  return fmt::format("{} {:>4} ({})", median, spread, count);
}

Lines RatioCells(const Contrast* contrast, bool in_full) {
  if (contrast == nullptr || !contrast->ratio) return Lines(in_full ? 3 : 1);
  const std::string& verdict = contrast->verdict;
  const std::string ratio = RatioText(*contrast->ratio);
  if (!in_full) return {ratio + (verdict == "undecided" ? "?" : verdict == "same" ? "=" : " ")};
  const auto& needed = contrast->repeats_needed;
  return {ratio, IntervalText(*contrast),
          needed ? fmt::format("{} ({})", verdict, *needed) : verdict};
}

class TableMaker {
 public:
  TableMaker(const Findings& findings, bool in_full) : findings_(findings), in_full_(in_full) {
    table.AddColumn("query");
    for (std::size_t run = 0; run < findings.runs.size(); ++run) {
      const std::string& name = findings.names[run];
      const bool plain = findings.apart() || name.find('@') != std::string::npos;
      table.AddColumn(Trim(plain ? name : name + " " + findings.runs[run].engine_version),
                      TextTable::Align::kRight);
      if (run > 0) table.AddColumn(in_full ? "ratio" : "ratio ", TextTable::Align::kRight);
      if (run > 0 && in_full) table.AddColumn("interval");
      if (run > 0 && in_full) table.AddColumn("verdict");
    }
    table.AddColumn("verified by");
    for (const auto& query : findings.queries) AddQuery(query);
    AddTotals();
  }

  TextTable table;

 private:
  using ContrastOf = std::function<const Contrast*(const Comparison&)>;

  void AddRow(std::string name, const std::function<std::string(std::size_t)>& cell_of,
              const ContrastOf& contrast_of = {}, std::string evidence = "") {
    Lines cells = {std::move(name)};
    for (std::size_t run = 0; run < findings_.runs.size(); ++run) {
      cells.push_back(cell_of(run));
      if (run == 0) continue;
      const Contrast* contrast =
          contrast_of ? contrast_of(findings_.comparisons[run - 1]) : nullptr;
      std::ranges::move(RatioCells(contrast, in_full_), std::back_inserter(cells));
    }
    cells.push_back(std::move(evidence));
    table.AddRow(std::move(cells));
  }

  void AddQuery(const std::string& query) {
    const auto summary = [&](std::size_t run) -> auto& {
      return findings_.summaries[run].at(query);
    };
    Lines evidence;
    bool was_cold = false;
    for (std::size_t run = 0; run < findings_.runs.size(); ++run) {
      const std::string word = summary(run).verified() ? summary(run).verified_by : "unverified";
      if (summary(run).status == "ok" && std::ranges::count(evidence, word) == 0)
        evidence.push_back(word);
      was_cold |= summary(run).cold_seconds.has_value();
    }
    AddRow(
        query, [&](std::size_t run) { return TimeCell(summary(run)); },
        [&](const Comparison& comparison) { return comparison.Find(query); }, Join(evidence, ", "));
    if (!was_cold) return;
    AddRow("  cold", [&](std::size_t run) {
      return summary(run).cold_seconds ? FormatSeconds(*summary(run).cold_seconds) + "      (1)"
                                       : "";
    });
  }

  void AddTotals() {
    const auto& runs = findings_.runs;
    if (runs.size() > 1 && findings_.queries.size() > 1) {
      AddRow(
          "(all)", [](std::size_t) { return ""; },
          [](const Comparison& comparison) { return &comparison.overall; });
    }
    if (runs.front().format == "native" && runs.back().format == "native") {
      AddRow("(load)", [&](std::size_t run) {
        const double seconds = runs[run].load_seconds;
        return seconds > 0 ? FormatSeconds(seconds) + "      (1)" : "";
      });
    }
    if (std::ranges::none_of(runs, [](auto& run) { return run.price_per_hour.has_value(); }))
      return;
    AddRow("(cost)", [&, shared = findings_.SharedQueries()](std::size_t run) {
      const auto cost = findings_.Cost(run, shared);
      return cost ? PlainNumber(std::stod(fmt::format("{:.3g}", *cost))) : "unknown";
    });
  }

  const Findings& findings_;
  bool in_full_;
};

}  // namespace

TextTable TimesTable(const Findings& findings, bool in_full) {
  return TableMaker(findings, in_full).table;
}

std::string Legend(const Findings& findings, bool in_full) {
  std::string legend = "Times are median ±spread (count).";
  if (findings.comparisons.empty()) return legend;
  legend += fmt::format(" A ratio is time over that of {}, from the repeats and not the medians; ",
                        findings.names.front());
  const std::string within = fmt::format("within {:g}%", findings.standard.threshold * 100);
  return legend + (in_full
                       ? fmt::format("same is {}, and undecided (N) needs about N repeats.", within)
                       : fmt::format("= is {}, and ? undecided.", within));
}

}  // namespace lakemark
