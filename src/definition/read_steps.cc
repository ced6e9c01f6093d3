#include <fmt/format.h>

#include "base/folders.h"
#include "base/strings.h"
#include "definition/keys.h"
#include "definition/placeholders.h"
#include "definition/reading.h"

namespace lakemark {
namespace {

Sql ReadInlineSql(const YamlNode& node) {
  if (!IsText(node)) return {};
  const std::string text = node.Text();
  if (Trim(text).empty()) {
    node.Fault("'sql' is empty");
  } else if (Lower(text).ends_with(".sql") && text.find_first_of(" \n") == std::string::npos) {
    node.Fault(fmt::format("'sql' takes the SQL itself; for a file, write sql_file: {}", text));
  } else if (node.IsFolded() && text.find("--") != std::string::npos) {
    node.Fault(
        "YAML joins these lines, so a -- comment would hide the SQL after it; write 'sql: |'");
  } else {
    return {.source = {node.TextWhere(), text}};
  }
  return {};
}

Sql ReadSql(const YamlNode& owner, Reading& reading) {
  if (owner["sql"] && owner["sql_file"]) owner.Fault("give 'sql' or 'sql_file', not both");
  if (!owner["sql"] && !owner["sql_file"]) owner.Fault("'sql' or 'sql_file' is missing");
  return owner["sql"] ? ReadInlineSql(owner["sql"]) : ReadSqlFile(owner["sql_file"], reading);
}

void ReportUnusedArguments(const YamlNode& map, const Sql& sql) {
  if (sql.source.text.empty()) return;
  const auto used = PlaceholdersIn(sql);
  std::vector<std::string> unfilled;
  for (const auto& name : used) {
    if (!sql.arguments.contains(name)) unfilled.push_back(name);
  }
  for (const auto& node : map.Entries()) {
    if (used.contains(node.key()) || !sql.arguments.contains(node.key())) continue;
    const auto nearest = NearestName(node.key(), unfilled);
    node.Fault(fmt::format(
        "the SQL has no {{{{ {} }}}}; {}", node.key(),
        nearest ? fmt::format("did you mean '{}'?", *nearest) : "use this argument or remove it"));
  }
}

}  // namespace

void CheckFolderName(std::string_view name, const YamlNode& place) {
  if (name.ends_with('/') && IsIdentifier(name.substr(0, name.size() - 1))) return;
  place.Fault(fmt::format("'{}': write a folder as one word and a /, like sorted/", name));
}

Function ReadFunction(const YamlNode& owner, Reading& reading) {
  const YamlNode name = owner.Required("function");
  const auto file = ReadPath(owner.Required("file"), reading);
  if (!IsText(name) || !file) return {};
  if (!IsIdentifier(name.Text())) {
    name.Fault(fmt::format("'{}' is not the name of a Python function", name.Text()));
    return {};
  }
  if (ExtensionOf(*file) != ".py") {
    owner["file"].Fault("'file' must be a .py file");
    return {};
  }
  return reading.files.ReadFunction(*file, name.Text(), owner["file"].where());
}

Sql ReadSqlFile(const YamlNode& node, Reading& reading) {
  const auto file = ReadPath(node, reading);
  return file ? reading.files.ReadSql(*file, node.where()) : Sql{};
}

Sql ReadSqlWithArguments(const YamlNode& owner, Reading& reading) {
  Sql sql = ReadSql(owner, reading);
  sql.arguments = ReadArguments(owner["arguments"], reading);
  ReportUnusedArguments(owner["arguments"], sql);
  return sql;
}

QueryStep ReadStep(const YamlNode& node, Reading& reading) {
  QueryStep step{.where = node.where()};
  if (!node.IsMap()) {
    if (node) node.Fault("a step is a map, such as 'sql_file: top.sql' or 'sql: SELECT 1'");
    return step;
  }
  node.AllowKeys(keys::kStep);
  if (IsText(node["into"])) {
    step.into = Lower(node["into"].Text());
    if (!step.into.ends_with('/')) step.into += '/';
    CheckFolderName(step.into, node["into"]);
  }
  if (!node["function"] && IsText(node["file"]) && ExtensionOf(node["file"].Text()) == ".sql") {
    node["file"].Fault("'file' is for a Python function; for SQL, write 'sql_file'");
  } else if (node["file"].IsPresent() || node["function"].IsPresent()) {
    step.function = ReadFunction(node, reading);
    step.function->arguments = ReadArguments(node["arguments"], reading);
    if (node["sql"] || node["sql_file"]) {
      step.sql = ReadSql(node, reading);
      step.sql->arguments = step.function->arguments;
      if (node["arguments"]["sql"].IsPresent()) {
        node["arguments"]["sql"].Fault(
            "the function gets the step's SQL as 'sql'; rename this one");
      }
    }
  } else {
    step.sql = ReadSqlWithArguments(node, reading);
  }
  return step;
}

}  // namespace lakemark
