#pragma once

#include <vector>

#include "base/scratch.h"
#include "telemetry/schema.h"
#include "telemetry/store.h"

namespace lakemark {

struct IndexedTable {
  /// They hold the rows of all the table's files that are whole, and last as long as the index.
  std::vector<fs::path> files;
  /// Some rows may replace those of an earlier attempt.
  bool resumed = false;
};

/// A store has a few small files for each experiment. This keeps their rows in the cache, in a few
/// large ones. It can be deleted at any time, and any number of processes may share it.
class StoreIndex {
 public:
  explicit StoreIndex(Store store);

  /// Takes in the files that are new or changed, and names those that are damaged.
  IndexedTable Open(const StoreTable& table);

 private:
  Store store_;
  fs::path folder_;
  ScratchFolder held_;
};

}  // namespace lakemark
