#pragma once

#include <span>
#include <string>
#include <vector>

#include "telemetry/levels.h"

namespace lakemark {

/// The runs of one engine on the same data with the same compute. Its version, its settings and
/// the machine may change along the way. With an anchor, so may the compute.
struct Track {
  std::string id;          ///< The same in every store and release, since acknowledgements name it.
  std::string name;        ///< "tpch at scale 1 on duckdb"
  std::string side;        ///< The engine, or the label that tells it from others of its kind.
  std::string conditions;  ///< "parquet, 2 CPUs and 4 GiB"
  std::string anchor;      ///< Empty if its series are times, and not ratios.
  std::vector<RunLevels> runs;  ///< In the order of time.
};

/// `runs` are whole experiments, the newest first. Their levels are left empty. Anchors, and runs
/// under unequal conditions, are in no track.
std::vector<Track> TracksOf(std::vector<RunRecord> runs);

/// What a run is called in its track. `experiment` holds it and its fellows.
std::string SideName(const RunRecord& run, std::span<const RunRecord> experiment);

/// One query's values along a track.
struct Series {
  std::string query;
  std::vector<double> values;
  std::vector<std::size_t> places;  ///< For each value, the index of its run in the track.
  std::vector<const Level*> levels;
};

/// By the queries' names. A run in which a query has no time that counts is not in its series.
std::vector<Series> SeriesOf(const Track& track);

}  // namespace lakemark
