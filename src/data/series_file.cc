#include "data/series_file.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/rows.h"
#include "base/strings.h"
#include "data/tables/notes.h"
#include "data/tables/user_table.h"

namespace lakemark {
namespace {

using Points = std::vector<std::pair<std::int64_t, double>>;

NamedSeries InOrder(const std::string& name, Points points, const fs::path& file) {
  std::ranges::sort(points);
  NamedSeries series{name};
  for (const auto& [index, value] : points) {
    if (!series.indexes.empty() && series.indexes.back() == index) {
      throw BadInput("{}: the series {} has the index {} twice; give each point its own",
                     file.string(), Excerpt(name), index);
    }
    series.indexes.push_back(index);
    series.values.push_back(value);
  }
  return series;
}

}  // namespace

std::vector<NamedSeries> ReadSeriesFile(const fs::path& file, const Notify& notify) {
  if (!fs::is_regular_file(file)) throw BadInput("{}: there is no such file", file.string());
  const TableResource resource{.where = {file.string()},
                               .name = "series",
                               .files = {file},
                               .columns = {{"series", {TypeKind::kText}},
                                           {"index", {TypeKind::kBigint}},
                                           {"value", {TypeKind::kDouble}}}};
  const DatasetTable table = PrepareUserTable(resource, "UTC", notify);
  RowReader rows(OpenBatches(table.files.front()));
  const auto place = [&](const Column& column) {
    return std::ranges::find(rows.names(), column.name, Lower) - rows.names().begin();
  };
  const auto name_at = place(resource.columns[0]), index_at = place(resource.columns[1]),
             value_at = place(resource.columns[2]);
  std::map<std::string, Points> by_name;
  std::int64_t without_value = 0;
  for (std::int64_t number = 1; rows.Next(); ++number) {
    const auto* name = std::get_if<std::string_view>(&rows.row()[name_at]);
    const auto* index = std::get_if<std::int64_t>(&rows.row()[index_at]);
    const auto* value = std::get_if<double>(&rows.row()[value_at]);
    if (name == nullptr || index == nullptr || *index < 0) {
      throw BadInput("{}: row {} of the data has no {}", file.string(), number,
                     name == nullptr ? "series; name it in every row" : "index of 0 or more");
    }
    if (value != nullptr && std::isfinite(*value)) {
      by_name[std::string(Trim(*name))].emplace_back(*index, *value);
    } else {
      ++without_value;
    }
  }
  if (without_value > 0)
    notify(
        fmt::format("{}: left out {} without a value", file.string(), Count(without_value, "row")));
  if (by_name.empty()) throw BadInput("{}: it has no values", file.string());
  std::vector<NamedSeries> all;
  all.reserve(by_name.size());
  for (auto& [name, points] : by_name) all.push_back(InOrder(name, std::move(points), file));
  return all;
}

}  // namespace lakemark
