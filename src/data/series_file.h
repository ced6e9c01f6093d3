#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/progress.h"

namespace lakemark {

struct NamedSeries {
  std::string name;
  std::vector<std::int64_t> indexes;  ///< Ascending.
  std::vector<double> values;
};

/// Reads a table with the columns series, index and value, as any table of a user's is read. The
/// rows may come in any order. Throws bad input.
std::vector<NamedSeries> ReadSeriesFile(const fs::path& file, const Notify& notify);

}  // namespace lakemark
