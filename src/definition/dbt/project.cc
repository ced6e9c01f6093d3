#include "definition/dbt/project.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/folders.h"
#include "base/pattern.h"
#include "base/strings.h"
#include "definition/data_files.h"
#include "definition/dbt/manifest.h"
#include "definition/dialects.h"
#include "definition/found_tables.h"
#include "definition/yaml_text.h"

namespace lakemark::dbt {
namespace {

bool ReadsItself(const Node& model) {
  return model.materialized == "incremental" &&
         model.sql.find(model.relation_text) != std::string::npos;
}

bool IsRun(const Node& node) {
  const bool replayable =
      !ReadsItself(node) || (node.strategy != "microbatch" &&
                             (node.strategy != "insert_overwrite" || !node.keys.empty()));
  return node.kind == "model" && !node.sql.empty() && node.materialized != "ephemeral" &&
         replayable;
}

// MERGE, since not every engine has a DELETE with a subquery.
std::string IncrementalSql(const Node& model, const std::string& select) {
  const std::string& table = model.relation_text;
  const std::string fresh = "new_rows_of_" + ReplaceAll(model.name, ".", "_");
  std::string sql = fmt::format("CREATE TABLE {} AS\n{}\n;\n\n", fresh, select);
  std::vector<std::string> matches;
  matches.reserve(model.keys.size());
  for (const auto& key : model.keys) matches.push_back(fmt::format("t.{0} = s.{0}", Trim(key)));
  if (!matches.empty()) {
    sql += fmt::format(
        "MERGE INTO {} AS t\nUSING (SELECT DISTINCT {} FROM {}) AS s\nON {}\nWHEN MATCHED THEN "
        "DELETE;\n\n",
        table, Join(model.keys, ", "), fresh, Join(matches, " AND "));
  }
  return sql + fmt::format("INSERT INTO {0} BY NAME SELECT * FROM {1};\n\nDROP TABLE {1};\n", table,
                           fresh);
}

class Importer {
 public:
  Importer(const fs::path& file, const std::vector<fs::path>& data, const fs::path& folder)
      : manifest_(ReadManifest(file)), folder_(AbsolutePath(folder)) {
    Diagnostics faults;
    for (auto& table : FindTables(data, faults)) {
      const auto* own = std::get_if<TableResource>(&table);
      given_[Lower(own != nullptr ? own->name : std::get<ExistingResource>(table).name)] = table;
    }
    faults.ThrowIfAny();
    for (const auto& node : manifest_.nodes) nodes_[node.id] = &node;
  }

  Imported Run() && {
    const std::string dialect = KnownDialect(manifest_.adapter);
    for (const auto& node : manifest_.nodes) {
      if (IsRun(node)) AddModel(node);
      if (IsRun(node) || node.materialized == "ephemeral" || node.kind == "source" ||
          node.kind == "seed")
        continue;
      imported_.remarks.push_back(fmt::format(
          "{} is not run, since it is {}; what reads it gets the table that dbt made", node.name,
          node.kind == "snapshot" ? "a snapshot"
          : node.sql.empty()      ? "written in Python"
                                  : "made by " + node.strategy));
    }
    if (imported_.models == 0) throw BadInput("the project has no models in SQL to import");
    imported_.yaml = fmt::format(
        "# The models of a dbt project, in their order. Paths are relative to this file.\n"
        "name: {}\ndialect: {}\n\n{}\n"
        "query_groups:\n  - name: models\n"
        "    # runs_per_month: 30  # here for all, or on a query\n    queries:\n{}",
        YamlText(manifest_.project.empty() ? "dbt" : manifest_.project), dialect,
        tables_.empty() ? "" : "created_resources:\n" + tables_, queries_);
    return std::move(imported_);
  }

 private:
  // Ephemeral models are compiled into their readers, who then need what those read.
  void AddInputs(const Node& model, std::set<const Node*>& seen, std::string& sql) {
    for (const auto& id : model.needs) {
      const Node& input = *nodes_.at(id);
      if (IsRun(input) || !seen.insert(&input).second) continue;
      if (input.materialized == "ephemeral") {
        AddInputs(input, seen, sql);
        continue;
      }
      AddTable(input);
      if (input.relation_text.find('\'') != std::string::npos)
        sql = ReplaceAll(sql, input.relation_text, NameInSql(input));
    }
  }

  static std::string NameInSql(const Node& node) {
    std::vector<std::string> parts;
    std::ranges::transform(node.relation, std::back_inserter(parts), QuoteName);
    return Join(parts, ".");
  }

  void AddModel(const Node& model) {
    std::string select = model.sql;
    std::set<const Node*> seen;
    AddInputs(model, seen, select);
    select = Trim(select);
    if (ReadsItself(model)) AddTable(model);
    if (model.materialized == "incremental" && !ReadsItself(model)) {
      imported_.remarks.push_back(model.name +
                                  " is built whole, since it was compiled as for its first run");
    }
    for (const auto& setting : model.left_out)
      imported_.remarks.push_back(fmt::format("{} is run without its {}", model.name, setting));

    // Packages and versions may share a name.
    std::string name = model.name;
    if (!names_.insert(Lower(name)).second) name = ReplaceAll(model.id, ".", "_");
    const fs::path file = kSqlFolder / (ReplaceAll(ReplaceAll(name, "/", "_"), ".", "_") + ".sql");
    imported_.sql_files[file] =
        ReadsItself(model)
            ? IncrementalSql(model, select)
            : fmt::format("CREATE {} {} AS\n{}\n", model.materialized == "view" ? "VIEW" : "TABLE",
                          model.relation_text, select);
    queries_ += fmt::format("      - name: {}\n        steps:\n          - sql_file: {}\n",
                            YamlText(name), YamlText(file));
    if (ParseNumber(model.runs_per_month))
      queries_ += "        runs_per_month: " + model.runs_per_month + "\n";
    ++imported_.models;
  }

  // The table of --data that has the most of its name.
  const CreatedResource* Given(const Node& node) {
    const std::string whole = Join(node.relation, ".");
    for (auto from = node.relation.begin(); from != node.relation.end(); ++from) {
      const std::string name = Lower(Join(std::vector(from, node.relation.end()), "__"));
      if (!given_.contains(name)) continue;
      if (const auto [taken, is_free] = given_to_.emplace(name, whole); !is_free) {
        throw BadInput("--data: '{}' could be {} or {}; name it {}, and the other likewise", name,
                       taken->second, whole, Join(node.relation, "__"));
      }
      return &given_.at(name);
    }
    return nullptr;
  }

  void AddTable(const Node& node) {
    const std::string name = Join(node.relation, ".");
    if (!tables_added_.insert(PhysicalTableName(name)).second) return;
    if (const auto* given = Given(node)) {
      tables_ += YamlOfFoundTable(*given, folder_, name);
    } else if (!node.place.empty()) {
      AddFiles(name, node);
    } else {
      tables_ += YamlOfTable("existing", name, {}, folder_) +
                 fmt::format("    catalog:\n      {}: {}\n", YamlText(manifest_.adapter),
                             YamlText(node.relation_text));
      imported_.in_catalog.push_back(name);
    }
  }

  void AddFiles(const std::string& name, const Node& node) {
    const auto kind = KindOfDataFile(node.place);
    const std::size_t pattern = node.place.find_first_of("*?[");
    const std::size_t cut =
        pattern == std::string::npos ? node.place.size() : node.place.rfind('/', pattern);
    const bool takes_all =
        cut == node.place.size() ||
        Matches("^(/([^/*=]+=)?\\*\\*?)*/\\*\\*?(\\.parquet)?$", node.place.substr(cut));
    if ((kind && kind->format != DataFileKind::Format::kParquet) || !takes_all) {
      tables_ += YamlOfTable("table", name, node.place, folder_);
    } else {
      tables_ += YamlOfTable("existing", name, node.place.substr(0, cut), folder_);
    }
    std::string columns;
    for (const auto& [column, text] : node.column_types) {
      if (const auto type = ParseColumnType(text))
        columns += fmt::format("      {}: {}\n", YamlText(column), type->ToString());
    }
    if (!columns.empty()) tables_ += "    columns:\n" + columns;
  }

  Manifest manifest_;
  fs::path folder_;
  std::map<std::string, const Node*> nodes_;
  std::map<std::string, CreatedResource> given_;
  std::map<std::string, std::string> given_to_;
  std::set<std::string> names_, tables_added_;
  std::string tables_, queries_;
  Imported imported_;
};

}  // namespace

Imported ImportProject(const fs::path& manifest, const std::vector<fs::path>& data,
                       const fs::path& folder_of_yaml) {
  return Importer(manifest, data, folder_of_yaml).Run();
}

}  // namespace lakemark::dbt
