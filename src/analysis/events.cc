#include "analysis/events.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/hash.h"

namespace lakemark {
namespace {

// Noise blurs the place of a shift: between queries, and from one day's search to the next.
constexpr std::size_t kBlurBetweenQueries = 3;
constexpr std::size_t kBlurBetweenSearches = 5;
constexpr std::size_t kFewSeries = 3;

struct PlacedShift {
  std::size_t place = 0;  // In the track.
  Shift shift;

  std::string direction() const { return shift.point.change() > 0 ? "slower" : "faster"; }
};

std::size_t Apart(std::size_t one, std::size_t other) {
  return std::max(one, other) - std::min(one, other);
}

std::vector<Shift> ShiftsIn(const std::string& query, const std::vector<double>& values,
                            double threshold) {
  const auto points = FindChangePoints(values, threshold);
  std::vector<Shift> shifts;
  for (auto point = points.begin(); point != points.end(); ++point) {
    const auto takes_back = [&](const ChangePoint& later) {
      return (point->after - later.after) / (point->after - point->before) > 2.0 / 3;
    };
    shifts.push_back(
        {.query = query, .point = *point, .undone = std::any_of(point, points.end(), takes_back)});
  }
  return shifts;
}

// `names` are those of the track's points.
void Acknowledge(std::vector<PlacedShift>& shifts, const std::vector<std::string>& names,
                 const Acknowledgement& seen) {
  const std::size_t place = std::ranges::find(names, seen.first_point) - names.begin();
  if (place == names.size()) return;
  // Only the nearest of each query, so that a second shift soon after is not taken for the first.
  std::map<std::string, PlacedShift*> nearest;
  for (auto& one : shifts) {
    const bool named = std::ranges::count(seen.queries, one.shift.query) > 0;
    if (one.direction() != seen.direction ||
        Apart(one.place, place) > (named ? kBlurBetweenSearches : 0)) {
      continue;
    }
    PlacedShift*& best = nearest.emplace(one.shift.query, &one).first->second;
    if (Apart(one.place, place) < Apart(best->place, place)) best = &one;
  }
  for (const auto& [query, one] : nearest) one->shift.acknowledgement = seen.note;
}

// Each event has the place where the most shifts agree, and takes those near it.
std::multimap<std::size_t, Event> Gather(std::vector<PlacedShift> shifts, const Event& model,
                                         const std::vector<std::string>& names,
                                         const std::vector<Acknowledgement>& acknowledgements) {
  for (const auto& seen : acknowledgements) {
    if (seen.track_id == model.track_id) Acknowledge(shifts, names, seen);
  }
  std::map<std::pair<std::string, std::size_t>, std::vector<Shift>> at;
  for (auto& one : shifts) {
    one.shift.first_point = names[one.place];
    at[{one.direction(), one.place}].push_back(std::move(one.shift));
  }
  std::multimap<std::size_t, std::pair<std::string, std::size_t>, std::greater<>> by_votes;
  for (const auto& [key, found] : at) by_votes.emplace(found.size(), key);
  std::multimap<std::size_t, Event> events;
  for (const auto& [votes, key] : by_votes) {
    const auto& [direction, place] = key;
    if (at[key].empty()) continue;
    Event& event = events.emplace(place, model)->second;
    event.direction = direction;
    event.first_point = names[place];
    event.id =
        Hasher().Field(model.track_id).Field(names[place]).Field(direction).Hex().substr(0, 8);
    event.shifts = std::exchange(at[key], {});
    for (auto near = at.lower_bound({direction, place - std::min(place, kBlurBetweenQueries)});
         near != at.upper_bound({direction, place + kBlurBetweenQueries}); ++near) {
      std::erase_if(near->second, [&](const Shift& shift) {
        if (std::ranges::count(event.shifts, shift.query, &Shift::query) > 0) return false;
        event.shifts.push_back(shift);
        return true;
      });
    }
    std::ranges::stable_sort(event.shifts, std::greater{},
                             [](const Shift& shift) { return std::abs(shift.point.change()); });
  }
  return events;
}

void AddQueryChanges(const Series& series, Shift& shift) {
  const std::size_t at = shift.point.index;
  for (const auto& [kind, id] :
       {std::pair{"query", &Level::source_id}, {"plan", &Level::plan_fingerprint}}) {
    // A level is three points long, so these lie within the two that meet here.
    const std::string &was = series.levels[at - 3]->*id, &is = series.levels[at + 2]->*id;
    const bool changed_here = series.levels[at - 1]->*id != series.levels[at]->*id;
    if (!was.empty() && !is.empty() && (was != is || changed_here))
      shift.changes.push_back({kind, series.levels[at]->query});
  }
}

// Labels such as a commit differ at every run, so they cannot place a shift.
bool Explains(const std::vector<Change>& changes) {
  return std::ranges::any_of(changes, [](const Change& change) { return change.kind != "label"; });
}

// If nothing changed at the event's own run, but something did beside it, that is the likely cause.
std::vector<Change> ChangesNear(const Track& track, std::size_t place) {
  const auto at = [&](std::size_t to) {
    return RunChanges(track.runs[to - 1].run, track.runs[to].run);
  };
  auto changes = at(place);
  for (const std::size_t near : {place - 1, place + 1, place - 2, place + 2}) {
    if (Explains(changes)) break;
    if (near == 0 || near >= track.runs.size()) continue;
    for (auto& change : at(near)) {
      change.after += " (at " + track.runs[near].run.run_id + ")";
      if (change.kind != "label") changes.push_back(std::move(change));
    }
  }
  return changes;
}

}  // namespace

bool Event::acknowledged() const {
  return std::ranges::all_of(shifts, [](auto& shift) { return shift.acknowledgement.has_value(); });
}

bool Event::alerts() const {
  return direction == "slower" && std::ranges::any_of(shifts, [](const Shift& shift) {
           return !shift.undone && !shift.acknowledgement;
         });
}

std::vector<Event> EventsOf(const Track& track, const std::vector<Series>& all_series,
                            double threshold,
                            const std::vector<Acknowledgement>& acknowledgements) {
  std::vector<PlacedShift> shifts;
  for (const auto& series : all_series) {
    for (auto& shift : ShiftsIn(series.query, series.values, threshold)) {
      AddQueryChanges(series, shift);
      shifts.push_back({series.places[shift.point.index], std::move(shift)});
    }
  }
  std::vector<std::string> names;
  names.reserve(track.runs.size());
  for (const auto& one : track.runs) names.push_back(one.run.run_id);
  const Event model{.track_id = track.id,
                    .subject = track.name,
                    .conditions = track.conditions,
                    .anchor = track.anchor,
                    .series_in_track = all_series.size()};
  std::vector<Event> events;
  for (auto& [place, event] : Gather(std::move(shifts), model, names, acknowledgements)) {
    event.started_at = track.runs[place].run.started_at;
    event.changes = ChangesNear(track, place);
    // Among many series, chance alone would soon give one a shift.
    const Shift& first = event.shifts.front();
    if (all_series.size() <= kFewSeries || event.shifts.size() > 1 || first.point.strong ||
        Explains(event.changes) || Explains(first.changes)) {
      events.push_back(std::move(event));
    }
  }
  return events;
}

std::vector<Event> EventsOf(const std::string& name, const std::vector<std::int64_t>& indexes,
                            const std::vector<double>& values, double threshold,
                            const std::vector<Acknowledgement>& acknowledgements) {
  std::vector<PlacedShift> shifts;
  for (auto& shift : ShiftsIn("", values, threshold)) {
    const std::size_t place = shift.point.index;
    shift.point.index = indexes[place];
    shifts.push_back({place, std::move(shift)});
  }
  if (shifts.empty()) return {};
  std::vector<std::string> names;
  names.reserve(indexes.size());
  for (const auto index : indexes) names.push_back(std::to_string(index));
  const Event model{.track_id = Hasher().Field("series").Field(name).Hex().substr(0, 16),
                    .subject = name};
  std::vector<Event> events;
  for (auto& [place, event] : Gather(std::move(shifts), model, names, acknowledgements))
    events.push_back(std::move(event));
  return events;
}

}  // namespace lakemark
