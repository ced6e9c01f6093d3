#include "telemetry/run_list.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/diagnostics.h"
#include "base/error.h"
#include "telemetry/index.h"
#include "telemetry/table_file.h"

namespace lakemark {
namespace {

// A segment at a time where it can, since rows take far more room as JSON than as records.
void ForEachRow(StoreIndex& index, const StoreTable& table,
                const std::function<void(const Json&)>& take) {
  std::vector<Json> held;
  const IndexedTable indexed = index.Open(table);
  for (const auto& file : indexed.files) {
    for (auto& row : ReadTableFile(file))
      indexed.resumed ? held.push_back(std::move(row)) : take(row);
  }
  std::ranges::for_each(NewestRows(std::move(held), table.key), take);
}

}  // namespace

std::vector<RunRecord> ListRuns(const Store& store) {
  StoreIndex index(store);
  std::map<std::string, std::map<std::string, Json>> tables;
  const auto dimension = [&](const std::string& name, const std::string& id) -> const Json& {
    const auto [rows, is_new] = tables.try_emplace(name);
    if (is_new) {
      const StoreTable table = StoreTableNamed(name);
      ForEachRow(index, table,
                 [&, &by_id = rows->second](const Json& row) { by_id[row.at(table.key)] = row; });
    }
    return rows->second.try_emplace(id, Json::object()).first->second;
  };
  std::vector<RunRecord> runs;
  ForEachRow(index, StoreTableNamed("fact_runs"),
             [&](const Json& row) { runs.push_back(ToRun(row, dimension)); });
  std::ranges::sort(runs, [](const RunRecord& left, const RunRecord& right) {
    return std::tie(right.started_at, right.experiment_id, left.position) <
           std::tie(left.started_at, left.experiment_id, right.position);
  });
  return runs;
}

std::vector<RunRecord> FindRuns(const Store& store, const std::vector<RunRecord>& runs,
                                const std::string& name) {
  if (runs.empty())
    throw BadInput("{}: the store has no runs; try `lakemark run tpch`", store.location());
  std::vector<RunRecord> found;
  for (const auto& run : runs) {
    if (!found.empty() && run.experiment_id != found.front().experiment_id) break;
    if (name == "latest" || run.run_id == name || run.engine_label == name || run.HasLabel(name))
      found.push_back(run);
  }
  if (!found.empty()) return found;
  std::vector<std::string> known = {"latest"};
  for (const auto& run : runs) {
    known.push_back(run.run_id);
    if (name.empty() || !run.run_id.starts_with(name)) continue;
    if (!found.empty() && found.front().experiment_id != run.experiment_id) {
      throw BadInput("'{}' could be {} or {}; give more of the id", name, found.front().run_id,
                     run.run_id);
    }
    found.push_back(run);
  }
  if (!found.empty()) return found;
  if (name.find('=') != std::string::npos)
    throw BadInput("no run has the label {}; `lakemark runs` lists them", name);
  const auto nearest = NearestName(name, known);
  throw BadInput("unknown run '{}'; {}", name,
                 nearest ? "did you mean '" + *nearest + "'?"
                         : "give latest, or an id or label that `lakemark runs` lists");
}

RunRecord FindRun(const Store& store, const std::string& name) {
  return FindRuns(store, ListRuns(store), name).front();
}

}  // namespace lakemark
