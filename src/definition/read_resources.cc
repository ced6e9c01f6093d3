#include <algorithm>

#include "base/error.h"
#include "base/folders.h"
#include "base/storage.h"
#include "base/strings.h"
#include "definition/keys.h"
#include "definition/reading.h"
#include "definition/table_files.h"

namespace lakemark {
namespace {

std::vector<fs::path> ReadFiles(const YamlNode& node, Reading& reading) {
  std::vector<fs::path> files;
  for (const auto& path : node.IsList() ? SomeItems(node) : OneOrMore(node)) {
    if (!IsText(path)) continue;
    Attempt(reading.faults, path.where(), [&] {
      if (IsUrl(path.Text())) throw BadInput("a table in object storage has 'kind: existing'");
      auto found = TableFiles(MatchPaths(reading.folder, path.Text()));
      if (found.empty()) throw BadInput("{}", NoDataFiles(reading.folder / path.Text()));
      std::ranges::move(found, std::back_inserter(files));
    });
  }
  SortNaturally(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

std::string WhyNoType(const std::string& text) {
  const std::string kind(Trim(text.substr(0, text.find('('))));
  if (ParseColumnType(kind + "(2,1)")) {
    return fmt::format("'{}' needs its digits (1 to 38) and places, as in \"decimal(15,2)\"", text);
  }
  if (ParseColumnType(kind)) return fmt::format("'{}' is not a type; try '{}'", text, kind);
  auto known = KindNames();
  std::erase(known, KindName(TypeKind::kNested));
  return UnknownName("type", kind, known);
}

std::vector<std::vector<std::string>> ReadIndexes(const YamlNode& node, Reading& reading) {
  std::vector<std::vector<std::string>> indexes;
  for (const auto& index : OneOrMore(node)) {
    if (index.IsList() && SomeItems(index).empty()) continue;
    indexes.push_back(ReadNames(index, "column", PhysicalColumnName, reading));
  }
  return indexes;
}

TableResource ReadTable(const YamlNode& node, UniqueNames& names, Reading& reading) {
  node.AllowKeys(keys::kTable);
  return {.where = node.where(),
          .name = ReadName(node, names),
          .files = ReadFiles(node.Required("path"), reading),
          .columns = ReadColumns(node["columns"], reading),
          .keys = ReadKeys(node, reading)};
}

DatasetResource ReadDataset(const YamlNode& node, UniqueNames& generators, Reading& reading) {
  node.AllowKeys(keys::kDataset);
  reading.scale.Use();
  const YamlNode generator = node.Required("generator");
  if (IsText(generator)) generators.Add(generator.Text(), generator.where());
  DatasetResource dataset{.where = node.where(), .generator = Lower(generator.Text())};
  UniqueNames tables("table", PhysicalTableName, reading.faults);
  for (const auto& table : node["indexes"].Entries()) {
    tables.Add(table.key(), table.where());
    dataset.indexes[table.key()] = ReadIndexes(table, reading);
  }
  return dataset;
}

ViewResource ReadView(const YamlNode& node, UniqueNames& names, Reading& reading) {
  node.AllowKeys(keys::kView);
  return {.where = node.where(),
          .name = ReadName(node, names),
          .sql = ReadSqlWithArguments(node, reading)};
}

ColumnType ReadColumnType(const YamlNode& node) {
  const auto type = ReadNamedType(node);
  if (type && type->kind == TypeKind::kNested) node.Fault("a function's types cannot be nested");
  return type.value_or(ColumnType{});
}

FunctionResource ReadUdf(const YamlNode& node, UniqueNames& names, Reading& reading) {
  node.AllowKeys(keys::kFunction);
  FunctionResource udf{.where = node.where(),
                       .name = Lower(ReadName(node, names)),
                       .function = ReadFunction(node, reading),
                       .vectorized = node["vectorized"].Boolean(false),
                       .grouped = node["grouped"].Boolean(false)};
  if (const YamlNode returns = node.Required("returns"); returns.IsMap()) {
    for (const auto& column : returns.Entries()) {
      if (!IsIdentifier(column.key())) column.Fault("a function's columns have plain names");
      udf.columns.push_back({Lower(column.key()), ReadColumnType(column)});
    }
    if (udf.columns.empty()) returns.Fault("'returns' is a type, or a map of columns to types");
  } else {
    udf.returns = ReadColumnType(returns);
  }
  if (udf.vectorized && udf.packs_rows())
    node["vectorized"].Fault("only a function from one row to one value can be 'vectorized'");
  if (node["name"] && !IsIdentifier(udf.name)) {
    node["name"].Fault("a function's name has only letters, digits and underscores");
  }
  const YamlNode types = node.Required("arguments");
  for (const auto& type : types.IsList() ? SomeItems(types) : OneOrMore(types)) {
    udf.arguments.push_back(ReadColumnType(type));
  }
  return udf;
}

}  // namespace

std::vector<Column> ReadColumns(const YamlNode& map, Reading& reading) {
  UniqueNames names("column", PhysicalColumnName, reading.faults);
  std::vector<Column> columns;
  for (const auto& node : map.Entries()) {
    const std::string text = node.Text();
    if (std::ranges::count(text, '(') > std::ranges::count(text, ')')) {
      node.Fault("inside { }, a type with a comma needs quotes, as in \"decimal(15,2)\"");
      break;  // The rest of the type would be taken for the next column.
    }
    names.Add(node.key(), node.where());
    if (const auto type = ParseColumnType(text)) {
      columns.push_back({node.key(), *type});
    } else if (!node || IsText(node)) {
      node.Fault(fmt::format("column '{}': {}", node.key(),
                             node ? WhyNoType(text) : "its type is missing"));
    }
  }
  return columns;
}

Keys ReadKeys(const YamlNode& table, Reading& reading) {
  return {ReadNames(table["primary_key"], "column", PhysicalColumnName, reading),
          ReadIndexes(table["indexes"], reading)};
}

std::optional<ColumnType> ReadNamedType(const YamlNode& node) {
  if (!IsText(node)) return std::nullopt;
  auto type = ParseColumnType(node.Text());
  if (!type) node.Fault(WhyNoType(node.Text()));
  return type;
}

std::vector<CreatedResource> ReadResources(const YamlNode& list, Reading& reading) {
  UniqueNames names("table or view", PhysicalTableName, reading.faults);
  UniqueNames generators("generator", Lower, reading.faults);
  UniqueNames functions("function", Lower, reading.faults);
  std::vector<CreatedResource> resources;
  std::vector<YamlNode> generated;
  for (const auto& node : list.Items()) {
    if (node && !node["kind"]) {
      node.Fault(fmt::format("a resource needs a 'kind': {}", Join(keys::kResourceKinds, ", ")));
    }
    const std::string kind = node["kind"].Choice("kind", keys::kResourceKinds);
    if (kind == "table") resources.emplace_back(ReadTable(node, names, reading));
    if (kind == "existing") resources.emplace_back(ReadExisting(node, names, reading));
    if (kind == "files") resources.emplace_back(ReadStagedFiles(node, names, reading));
    if (kind == "dataset") resources.emplace_back(ReadDataset(node, generators, reading));
    if (kind == "view") resources.emplace_back(ReadView(node, names, reading));
    if (kind == "function") resources.emplace_back(ReadUdf(node, functions, reading));
    if (kind == "generated") generated.push_back(node);
  }
  if (!generated.empty()) resources.emplace_back(ReadGeneratedTables(generated, names, reading));
  return resources;
}

}  // namespace lakemark
