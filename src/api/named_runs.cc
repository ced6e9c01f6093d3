#include "api/named_runs.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "telemetry/benchbox.h"
#include "telemetry/run_list.h"

namespace lakemark {

RunFinder::RunFinder(const Context& context)
    : notify_(Messenger(context)), store_(OpenStore(context)) {}

const std::vector<RunRecord>& RunFinder::listed() {
  if (!listed_) listed_ = ListRuns(store_);
  return *listed_;
}

NamedRuns RunFinder::Find(const std::string& name) {
  std::error_code no_path;
  const bool like_file = Lower(name).ends_with(".json") && name.find('=') == std::string::npos;
  if (!like_file && (name == "latest" || !fs::is_regular_file(name, no_path)))
    return {store_, FindRuns(store_, listed(), name)};
  auto [id, rows] = BenchBoxResult::Read(name);
  const Store own = Store::Open(files_.path(), notify_);
  PublishRows(own, {id}, std::move(rows));
  return {own, ReadExperiment(own, id)};
}

}  // namespace lakemark
