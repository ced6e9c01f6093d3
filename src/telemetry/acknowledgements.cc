#include "telemetry/acknowledgements.h"

#include <nlohmann/json.hpp>

#include "base/clock.h"
#include "telemetry/index.h"
#include "telemetry/journal.h"
#include "telemetry/table_file.h"

namespace lakemark {
namespace {

constexpr const char* kAcknowledgements = "dim_acknowledgement";

}  // namespace

std::vector<Acknowledgement> ReadAcknowledgements(const Store& store) {
  std::vector<Acknowledgement> all;
  StoreIndex index(store);
  for (const auto& file : index.Open(StoreTableNamed(kAcknowledgements)).files) {
    for (const auto& row : ReadTableFile(file)) {
      all.push_back({row.value("track_id", ""), row.value("first_point", ""),
                     row.value("direction", ""), row.value("queries", std::vector<std::string>{}),
                     row.value("note", "")});
    }
  }
  return all;
}

void AddAcknowledgement(const Store& store, const Acknowledgement& acknowledgement) {
  const auto& [track_id, first_point, direction, queries, note] = acknowledgement;
  Json row = {{"track_id", track_id},   {"first_point", first_point},
              {"direction", direction}, {"queries", queries},
              {"note", note},           {"acknowledged_at", NowMicros()}};
  Identify(kAcknowledgements, row);
  RowsByTable tables;
  tables[kAcknowledgements].push_back(std::move(row));
  store.Create();
  PublishRows(store, {}, std::move(tables));
}

}  // namespace lakemark
