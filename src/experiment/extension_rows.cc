#include "experiment/extension_rows.h"

#include <cctype>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/hash.h"
#include "base/pattern.h"
#include "base/rows.h"
#include "base/strings.h"

namespace lakemark {
namespace {

constexpr std::size_t kMostExtensionRows = 10'000;
constexpr int kMostTreeDepth = 500;

void RequireFew(const std::vector<Json>& rows) {
  if (rows.size() > kMostExtensionRows)
    throw Failure("it gave more than {}", Count(kMostExtensionRows, "row"));
}

Json CellJson(const Value& value, const Explainer& explainer) {
  const Json cell = Json::parse(ToJsonText(value));
  if (cell.is_string()) return explainer.Redact(cell);
  return cell.is_structured() ? Json(explainer.Redact(DumpJson(cell))) : cell;
}

std::vector<Json> PlainRows(RowReader& reader, const Explainer& explainer) {
  std::vector<Json> rows;
  while (reader.Next()) {
    Json& row = rows.emplace_back(Json::object());
    for (std::size_t at = 0; at < reader.names().size(); ++at)
      row[reader.names()[at]] = CellJson(reader.row()[at], explainer);
    RequireFew(rows);
  }
  return rows;
}

// Engines put a plan in their last column, whole or a line to a row.
std::string LastColumnText(RowReader& reader) {
  std::vector<std::string> lines;
  while (reader.Next() && !reader.row().empty()) lines.push_back(ToText(reader.row().back()));
  return Join(lines, "\n");
}

void AddNodes(const Json& node, const Json& parent, int depth, std::vector<Json>& rows) {
  if (depth > kMostTreeDepth) throw Failure("it is more than {} levels deep", kMostTreeDepth);
  if (node.is_array()) {
    for (const auto& one : node) AddNodes(one, parent, depth, rows);
    return;
  }
  if (!node.is_object()) throw Failure("it is not a tree of JSON objects");
  const std::size_t number = rows.size() + 1;
  Json row = {{"node", number}, {"parent", parent}, {"depth", depth}};
  for (const auto& field : node.items()) {
    const Json& value = field.value();
    if (field.key() != "children")
      row.emplace(field.key(), Json(value.is_structured() ? Json(DumpJson(value)) : value));
  }
  rows.push_back(std::move(row));
  RequireFew(rows);
  if (node.contains("children")) AddNodes(node["children"], number, depth + 1, rows);
}

std::string Without(const char* pattern, const std::string& text) {
  std::string rest;
  std::size_t from = 0;
  for (const auto& match : FindAll(pattern, text)) {
    rest += text.substr(from, match.begin - from);
    from = match.end;
  }
  return rest + text.substr(from);
}

}  // namespace

std::string PlanFingerprint(const std::string& plan) {
  std::string shape = Without(
      "lakemark_[0-9a-f]{12}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|0x[0-9a-f]+|"
      "[a-z0-9_.:=%@+-]*(/+[a-z0-9_.:=%@+-]+){2,}",
      plan);
  std::erase_if(shape, [](unsigned char letter) {
    return std::isdigit(letter) != 0 || std::isspace(letter) != 0 || letter == ',' || letter == '.';
  });
  return HashBytes(shape).substr(0, 16);
}

std::vector<Json> ExtensionRows(const std::string& form, const fs::path& file,
                                const Explainer& explainer) {
  RowReader reader(OpenBatches(file));
  if (form == "rows") return PlainRows(reader, explainer);
  const std::string text = explainer.Redact(LastColumnText(reader));
  std::vector<Json> rows;
  if (form == "plan") {
    rows.push_back({{"fingerprint", PlanFingerprint(text)}, {"plan", text}});
  } else {
    AddNodes(Json::parse(text, nullptr, false), nullptr, 0, rows);
  }
  return rows;
}

}  // namespace lakemark
