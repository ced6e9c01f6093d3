#pragma once

#include <string>

#include "telemetry/journal.h"

namespace lakemark {

/// One of BenchBox's result files, as an experiment with one run, whose answers are unverified.
struct BenchBoxResult {
  std::string experiment_id;  ///< The same for the same measurements, however the file was saved.
  RowsByTable rows;

  /// Throws bad input for a file that is cut short, or is not such a file.
  static BenchBoxResult Read(const fs::path& file);
};

/// Whether it is one of the files that BenchBox writes beside a result.
bool IsBenchBoxCompanion(const fs::path& file);

}  // namespace lakemark
