#include "report/history_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/json_values.h"
#include "base/strings.h"
#include "base/units.h"
#include "report/json_parts.h"
#include "report/phrases.h"
#include "report/text_table.h"

namespace lakemark {
namespace {

constexpr std::size_t kMostShiftsShown = 8;
// With fewer, not even the largest step can be told from chance.
constexpr std::size_t kShortestUsefulSeries = 8;

bool IsOfFile(const Event& event) { return event.shifts.front().query.empty(); }

std::string LevelText(const Event& event, double level) {
  if (IsOfFile(event)) return fmt::format("{:.5g}", level);
  return event.anchor.empty() ? FormatSeconds(level) : RatioText(level);
}

std::string StateOf(const Shift& shift) {
  Lines words;
  for (const auto& change : shift.changes)
    words.push_back(change.kind == "query" ? "its text changed" : "its plan changed");
  if (shift.undone) words.emplace_back("since undone");
  if (const auto& note = shift.acknowledgement)
    words.push_back("acknowledged" + (note->empty() ? "" : ": " + *note));
  return Join(words, "; ");
}

std::string EventText(const Event& event) {
  Lines lines = {fmt::format("{}  {}", event.id, Headline(event))};
  for (const auto& shift :
       std::span(event.shifts).first(std::min(event.shifts.size(), kMostShiftsShown))) {
    const auto& point = shift.point;
    const std::string state = StateOf(shift);
    lines.push_back(fmt::format(
        "  {}{}, from {} to {}{}{}", shift.query.empty() ? "" : shift.query + " ",
        ChangeText(point.change()), LevelText(event, point.before), LevelText(event, point.after),
        event.anchor.empty() ? "" : " of the anchor's time",
        state.empty() ? "" : " (" + state + ")"));
  }
  if (event.shifts.size() > kMostShiftsShown)
    lines.push_back(fmt::format("  and {} more", event.shifts.size() - kMostShiftsShown));
  if (!IsOfFile(event)) {
    lines.push_back("  changed there: " +
                    (event.changes.empty()
                         ? "nothing in the engine, its settings, the machine or the labels"
                         : Join(ChangeLines(event.changes), "; ")));
  }
  return Paragraph(lines);
}

std::string LastLine(const HistoryFindings& findings) {
  const auto count = [](std::size_t number, const char* noun) {
    return Count(static_cast<std::int64_t>(number), noun);
  };
  const auto alerts = std::ranges::count_if(findings.events, &Event::alerts);
  std::string line =
      fmt::format("{} of {:g}% or more in {}",
                  alerts == 0 ? "No open regression" : Count(alerts, "open regression"),
                  findings.threshold * 100,
                  Count(static_cast<std::int64_t>(findings.series), "series", "series"));
  if (findings.hidden > 0)
    line += fmt::format("; --all also shows {}", count(findings.hidden, "acknowledged event"));
  if (findings.longest_series < kShortestUsefulSeries) {
    line += fmt::format("; the longest has {}, and it takes {} to tell",
                        count(findings.longest_series, "point"), kShortestUsefulSeries);
  }
  return line + ".\n";
}

}  // namespace

std::string Headline(const Event& event) {
  if (IsOfFile(event))
    return fmt::format("{}: {} from index {}", event.subject, event.direction, event.first_point);
  return fmt::format("{}{}: {} of {} {} from {} ({} UTC)", event.subject,
                     event.conditions.empty() ? "" : " (" + event.conditions + ")",
                     event.shifts.size(), Queries(event.series_in_track), event.direction,
                     event.first_point, Minute(event.started_at));
}

std::string TerminalReport(const HistoryFindings& findings) {
  std::string text;
  for (const auto& event : findings.events) text += EventText(event);
  const auto newest_first = std::views::reverse(findings.events);
  if (const auto alert = std::ranges::find_if(newest_first, &Event::alerts);
      alert != newest_first.end()) {
    Lines hints = {"To stop one alerting, add: --acknowledge " + alert->id + " --note WHY"};
    if (!IsOfFile(*alert))
      hints.insert(hints.begin(), "To see why: lakemark analyze " + alert->first_point);
    text += Paragraph(hints);
  }
  return text + LastLine(findings);
}

Json JsonReport(const HistoryFindings& findings) {
  Json list = Json::array();
  for (const auto& event : findings.events) {
    const bool stored = !IsOfFile(event);
    for (const auto& shift : event.shifts) {
      auto changes = event.changes;
      changes.insert(changes.end(), shift.changes.begin(), shift.changes.end());
      list.push_back(
          {{"series", stored ? shift.query + " of " + event.subject + " (" + event.conditions + ")"
                             : event.subject},
           {"index", shift.point.index},
           {"change", shift.point.change()},
           {"before", shift.point.before},
           {"after", shift.point.after},
           {"event", event.id},
           {"query", OrNull(shift.query)},
           {"run_id", stored ? Json(shift.first_point) : Json()},
           {"anchor", OrNull(event.anchor)},
           {"undone", shift.undone},
           {"acknowledged", shift.acknowledgement.has_value()},
           {"note", OrNull(shift.acknowledgement.value_or(""))},
           {"changes", ChangesJson(changes)}});
    }
  }
  return list;
}

}  // namespace lakemark
