#include <algorithm>

#include "base/error.h"
#include "base/folders.h"
#include "base/strings.h"
#include "definition/data_files.h"
#include "definition/exact_numbers.h"
#include "definition/keys.h"
#include "definition/placeholders.h"
#include "definition/reading.h"

namespace lakemark {
namespace {

std::optional<fs::path> ReadExpect(const YamlNode& node, Reading& reading) {
  std::optional<fs::path> expect;
  if (!IsText(node)) return expect;
  Attempt(reading.faults, node.where(), [&] {
    std::string written = node.Text();
    if (MentionsScale(written)) written = WithScale(written, reading.scale.Use());
    const auto kind = KindOfDataFile(written);
    if (!kind || kind->format == DataFileKind::Format::kJson) {
      throw BadInput("'expect' must name a CSV or Parquet file, not '{}'", written);
    }
    const fs::path file = ResolvePath(reading.folder, written);
    if (reading.scale.HasAnswers() && reading.files.Require(file, node.where())) {
      expect = AbsolutePath(file);
    }
  });
  return expect;
}

Relaxations ReadRelaxations(const YamlNode& verify, Reading& reading) {
  Relaxations relaxations{
      .ignore = ReadNames(verify["ignore"], "column", PhysicalColumnName, reading),
      .rows_only = verify["rows_only"].Boolean(false)};
  UniqueNames columns("column", PhysicalColumnName, reading.faults);
  for (const auto& column : verify["tolerance"].Entries()) {
    columns.Add(column.key(), column.where());
    const double tolerance = column.Number().value_or(0);
    if (!column || tolerance < 0) {
      column.Fault(fmt::format("the tolerance of '{}' must be a number from 0 up", column.key()));
    }
    relaxations.tolerance[column.key()] = tolerance;
  }
  if (const auto places = verify["decimal_places"].Integer()) {
    if (*places < 0 || *places > kMostExactDigits) {
      verify["decimal_places"].Fault(
          fmt::format("'decimal_places' must be from 0 to {}", kMostExactDigits));
    }
    relaxations.decimal_places = static_cast<int>(*places);
  }
  return relaxations;
}

// One of the files of `verify`, which get the arguments of all the steps.
std::optional<Sql> ReadUntimedSql(const YamlNode& node, const std::vector<QueryStep>& steps,
                                  Reading& reading) {
  if (!node) return std::nullopt;
  if (IsText(node) && ExtensionOf(node.Text()) != ".sql") {
    node.Fault(fmt::format("'{}' must name a .sql file", node.key()));
    return Sql{};
  }
  Sql sql = ReadSqlFile(node, reading);
  const auto used = PlaceholdersIn(sql);
  for (const auto& step : steps) {
    if (!step.sql && !step.function) continue;
    for (const auto& [name, argument] : step.sql ? step.sql->arguments : step.function->arguments) {
      const Argument& first = sql.arguments.emplace(name, argument).first->second;
      if (first == argument || !used.contains(name)) continue;
      node.Fault(fmt::format(
          "'{}' uses {{{{ {} }}}}, to which the steps give different values; rename one",
          node.key(), name));
    }
  }
  return sql;
}

std::optional<SortRule> ReadSortRule(const YamlNode& node, Reading& reading) {
  if (!node) return std::nullopt;
  node.AllowKeys(keys::kSorted);
  return SortRule{node.where(), node.Required("table").Text(),
                  ReadNames(node.Required("by"), "column", PhysicalColumnName, reading)};
}

std::optional<double> ReadRunsPerMonth(const YamlNode& owner) {
  const YamlNode node = owner["runs_per_month"];
  const auto runs = node.Number();
  if (runs && *runs <= 0) node.Fault("'runs_per_month' is a number above 0, such as 30");
  return runs;
}

}  // namespace

Query ReadQuery(const YamlNode& node, UniqueNames& names, Reading& reading) {
  node.AllowKeys(keys::kQuery);
  Query query{.where = node.where(),
              .name = ReadName(node, names),
              .description = std::string(Trim(node["description"].Text()))};
  for (const auto& step : SomeItems(node.Required("steps"))) {
    query.steps.push_back(ReadStep(step, reading));
  }
  query.writes = ReadNames(node["writes"], "table", PhysicalTableName, reading);
  for (const std::string_view name : query.writes) {
    if (name.find('/') != std::string_view::npos) CheckFolderName(name, node["writes"]);
  }
  for (const auto& step : query.steps) {
    if (!step.into.empty() && std::ranges::count(query.writes, step.into, PhysicalTableName) == 0)
      query.writes.push_back(step.into);
  }
  query.input = ReadNames(node["input"], "table", PhysicalTableName, reading);
  query.expect = ReadExpect(node["expect"], reading);
  query.runs_per_month = ReadRunsPerMonth(node);

  const YamlNode verify = node["verify"];
  verify.AllowKeys(keys::kVerify);
  query.relaxations = ReadRelaxations(verify, reading);
  query.answer = ReadUntimedSql(verify["answer"], query.steps, reading);
  query.check = ReadUntimedSql(verify["check"], query.steps, reading);
  query.same_as = ReadUntimedSql(verify["same_as"], query.steps, reading);
  if (query.same_as && (query.answer || !query.writes.empty() || query.steps.empty() ||
                        !query.steps.back().function)) {
    verify["same_as"].Fault(
        "'same_as' stands for the rows that a function returns, so the last step must be one, with "
        "no 'writes' or 'answer'");
  }
  query.answer_check = ReadUntimedSql(verify["answer_check"], query.steps, reading);
  query.sorted = ReadSortRule(verify["sorted"], reading);
  query.agree = verify["agree"].Boolean(false);
  if (query.agree && !query.check && !query.answer_check)
    verify["agree"].Fault("answers must agree anyway, unless there is a 'check' or 'answer_check'");
  if (query.sorted && (query.answer || query.answer_check || query.agree || node["expect"] ||
                       query.writes.size() > 1)) {
    verify["sorted"].Fault(
        "'sorted' settles one output by itself; leave out 'expect', 'answer', 'answer_check', "
        "'agree' and other 'writes'");
  }
  if (node["expect"] && query.writes.size() > 1 && !query.answer) {
    node["expect"].Fault(
        "one file cannot be the answer of several tables; add 'verify: {answer: FILE.sql}' with a "
        "query that stands for them");
  }
  return query;
}

std::vector<QueryGroup> ReadQueryGroups(const YamlNode& list, Reading& reading) {
  UniqueNames group_names("group", Lower, reading.faults);
  UniqueNames query_names("query", Lower, reading.faults);
  std::vector<QueryGroup> groups;
  std::vector<std::string> earlier;
  for (const auto& node : SomeItems(list)) {
    node.AllowKeys(keys::kGroup);
    QueryGroup group{.where = node.where(),
                     .name = ReadName(node, group_names),
                     .serial = node["serial"].Boolean(true)};
    const auto runs_per_month = ReadRunsPerMonth(node);
    for (const auto& entry : SomeItems(node.Required("queries"))) {
      Query& query = group.queries.emplace_back(ReadQuery(entry, query_names, reading));
      if (!query.runs_per_month) query.runs_per_month = runs_per_month;
      query.twin = entry["twin"].Text();
      if (entry["twin"] && std::ranges::count(earlier, query.twin) == 0)
        entry["twin"].Fault(UnknownName("earlier query", query.twin, earlier));
      earlier.push_back(query.name);
    }
    groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace lakemark
