#pragma once

#include <map>
#include <string>
#include <vector>

#include "codegen/engine_sql.h"
#include "codegen/side.h"
#include "codegen/workload.h"

namespace lakemark {

/// Of plan.json and of the requests and events. docs/extending.md describes them.
constexpr int kProtocolVersion = 1;

/// All that a worker needs to run one workload on one engine. The same inputs give the same
/// bundle: secrets and the schema's name come through the environment.
struct Bundle {
  std::map<std::string, std::string> files;  ///< By relative path.
  bool leaves_schema = false;  ///< On a server that is not ours, unless it is torn down.
  std::string bucket;  ///< A table's URL, if the driver needs its `bucket_packages` to read it.

  void WriteTo(const fs::path& folder) const;
};

Bundle MakeBundle(const Side& side, const Workload& workload, const Dataset& dataset,
                  const Conditions& conditions);

/// An answer larger than this is written as Parquet, on the clock.
std::int64_t MostBytesHeld(const Allowance& allowance);
/// The same for each of a request's answers, when streams hold them all until the last has ended.
std::int64_t MostBytesHeldInStreams(std::int64_t most_bytes_held, std::size_t answers);

/// What the settings of the side's plan must read back as, by name.
std::map<std::string, std::string> WantedSettings(const Side& side, const Conditions& conditions);

}  // namespace lakemark
