#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/change_points.h"
#include "analysis/changes.h"
#include "analysis/tracks.h"
#include "telemetry/acknowledgements.h"

namespace lakemark {

/// A lasting change in one series.
struct Shift {
  std::string query;  ///< Empty for a series from a file.
  ChangePoint point;
  std::string first_point;      ///< The id of the first run at the new level, or its index.
  std::vector<Change> changes;  ///< In this query's own text and plan.
  bool undone = false;          ///< A later shift has brought it back.
  std::optional<std::string> acknowledgement;  ///< Its note.
};

/// The shifts of one track that go the same way at about the same run.
struct Event {
  std::string id;
  std::string track_id;
  std::string subject;     ///< The track's name, or that of a series from a file.
  std::string conditions;  ///< Empty for a series from a file, as are `anchor` and `started_at`.
  std::string anchor;
  std::string direction;  ///< slower or faster.
  std::string first_point;
  std::string started_at;
  std::size_t series_in_track = 1;
  std::vector<Change> changes;  ///< Between that run and the one before.
  std::vector<Shift> shifts;    ///< The largest first.

  bool acknowledged() const;
  /// It is slower, it still holds, and nobody has acknowledged it.
  bool alerts() const;
};

/// Both give them in the order of time.
std::vector<Event> EventsOf(const Track& track, const std::vector<Series>& all_series,
                            double threshold, const std::vector<Acknowledgement>& acknowledgements);
/// `indexes` are the values' numbers in their file, and take the place of the points' own.
std::vector<Event> EventsOf(const std::string& name, const std::vector<std::int64_t>& indexes,
                            const std::vector<double>& values, double threshold,
                            const std::vector<Acknowledgement>& acknowledgements);

}  // namespace lakemark
