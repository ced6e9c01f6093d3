#include "definition/starter.h"

#include <fmt/format.h>

#include "base/folders.h"
#include "definition/bare_sql.h"
#include "definition/yaml_text.h"

namespace lakemark {
namespace {

constexpr std::string_view kTableHints =
    "    # columns: {day: date, total: \"decimal(15,2)\"}  # the others are inferred\n"
    "    # primary_key: [id]\n"
    "    # indexes: [day]\n";
constexpr std::string_view kQueryHints =
    "            # arguments: {limit: 10}  # for {{ limit }} in the SQL\n"
    "        # expect: answer.csv  # the right rows, with a header\n";

std::string Tables(const std::vector<CreatedResource>& resources, const fs::path& folder) {
  if (resources.empty()) {
    return "# created_resources:\n#   - {kind: table, name: orders, path: data/orders.csv}\n";
  }
  std::string yaml = "created_resources:\n";
  for (const auto& resource : resources) {
    yaml += YamlOfFoundTable(resource, folder);
    if (&resource == &resources.front()) yaml += kTableHints;
  }
  return yaml;
}

std::string Queries(const QueryGroup& group, const fs::path& folder) {
  std::string yaml = fmt::format(
      "query_groups:\n"
      "  - name: {}\n"
      "    serial: true  # false submits the group's queries together\n"
      "    queries:\n",
      group.name);
  for (const auto& query : group.queries) {
    yaml += fmt::format("      - name: {}\n        steps:\n          - sql_file: {}\n",
                        YamlText(query.name), YamlPath(query.where.file, folder));
    if (&query == &group.queries.front()) yaml += kQueryHints;
  }
  return yaml;
}

}  // namespace

std::string StarterYaml(const BenchmarkSource& source, const fs::path& folder_of_yaml) {
  const BenchmarkDefinition definition = DefineBareSql(source);
  const fs::path folder = AbsolutePath(folder_of_yaml);
  return fmt::format(
      "# A lakemark benchmark. Paths are relative to this file; `lakemark check` finds mistakes.\n"
      "name: {}\n"
      "dialect: {}  # what the SQL is written in\n"
      "\n{}\n{}",
      YamlText(definition.name), definition.dialect, Tables(definition.created_resources, folder),
      Queries(definition.query_groups.front(), folder));
}

}  // namespace lakemark
