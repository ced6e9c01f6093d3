#include "distill/request.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "base/paths.h"
#include "base/pattern.h"
#include "base/strings.h"
#include "base/units.h"
#include "base/value.h"
#include "base/yaml.h"
#include "data/generate.h"
#include "definition/reading.h"

namespace lakemark {
namespace {

constexpr int kRequestFileVersion = 1;
constexpr std::size_t kMostPatterns = 500;

// They become the names of files, tables and queries.
std::string ReadPlainName(const YamlNode& owner, UniqueNames& names) {
  const std::string name = ReadName(owner, names);
  if (owner["name"] && !Matches("^[a-z][a-z0-9_]{0,62}$", name))
    owner["name"].Fault(
        "a name starts with a letter, and has up to 63 letters, digits and underscores");
  return Lower(name);
}

double ReadWithin(const YamlNode& node, double usual, double least, double most,
                  bool whole = false) {
  const double number = node.Number().value_or(usual);
  if (number >= least && number <= most && (!whole || number == std::floor(number))) return number;
  if (node) {
    node.Fault(fmt::format("'{}' is a {}number from {} to {}", node.key(), whole ? "whole " : "",
                           PlainNumber(least), PlainNumber(most)));
  }
  return usual;
}

RequestedTable ReadRequestedTable(const YamlNode& node, UniqueNames& names) {
  node.AllowKeys({"name", "rows", "generator"});
  RequestedTable table{ReadPlainName(node, names),
                       std::llround(ReadWithin(node["rows"], 1, 1, 1e13, true)),
                       node["generator"].Choice("generator", GeneratorNames())};
  if (!node["rows"] == !node["generator"]) node.Fault("a table has either 'rows' or a 'generator'");
  if (table.name.starts_with("dimension_"))
    node.Fault("Build keeps the names dimension_N for its own tables");
  return table;
}

Operators ReadOperators(const YamlNode& node) {
  node.AllowKeys({kOperatorNames.begin(), kOperatorNames.end()});
  Operators operators{};
  for (std::size_t at = 0; at < operators.size(); ++at) {
    const int most = at == kWrites ? 1 : at == kScans ? 3 * kMostOfAnOperator : kMostOfAnOperator;
    operators[at] = static_cast<int>(ReadWithin(node[kOperatorNames[at]], 0, 0, most, true));
  }
  if (node["scans"] && operators[kScans] < LeastScans(operators)) {
    node["scans"].Fault(
        fmt::format("these joins and unions take {}; raise 'scans', or leave it out",
                    Count(LeastScans(operators), "scan")));
  }
  operators[kScans] = std::max(operators[kScans], LeastScans(operators));
  return operators;
}

RequestedPattern ReadPattern(const YamlNode& node, const std::vector<RequestedTable>& tables,
                             UniqueNames& names) {
  node.AllowKeys({"name", "table", "weight", "operators", "description"});
  std::vector<std::string> known;
  for (const auto& table : tables) known.push_back(table.name);
  const YamlNode table = known.size() == 1 ? node["table"] : node.Required("table");
  RequestedPattern pattern{
      ReadPlainName(node, names), Lower(table.Text(known.empty() ? "" : known[0])),
      ReadWithin(node["weight"], 1, 1e-9, 1e12), ReadOperators(node.Required("operators")),
      std::string(Trim(node["description"].Text()))};
  if (table && std::ranges::count(known, pattern.table) == 0)
    table.Fault(UnknownName("table", table.Text(), known));
  return pattern;
}

SuccessCriteria ReadSuccess(const YamlNode& node) {
  node.AllowKeys({"verified", "every_engine", "fidelity_points", "timeout"});
  const SuccessCriteria usual;
  if (node["timeout"] && !ParseSeconds(node["timeout"].Text()))
    node["timeout"].Fault("'timeout' is a time, such as 30s or 5m");
  return {node["verified"].Boolean(usual.verified),
          node["every_engine"].Boolean(usual.every_engine),
          ReadWithin(node["fidelity_points"], usual.fidelity_points, 0, 100),
          node["timeout"].Text(usual.timeout)};
}

}  // namespace

const RequestedTable& BenchmarkRequest::TableOf(const RequestedPattern& pattern) const {
  return *std::ranges::find(tables, pattern.table, &RequestedTable::name);
}

BenchmarkRequest ReadRequest(const fs::path& file) {
  Diagnostics faults;
  const YamlNode root = YamlNode::Load(file, faults);
  if (root.IsMap() && root["query_groups"])
    throw BadInput("{0}: this is a benchmark, not a request; try `lakemark run {0}`",
                   file.string());
  if (root.IsMap() && root["version"].Integer() > kRequestFileVersion)
    throw BadInput("{}: a later lakemark wrote this request; upgrade lakemark", file.string());
  root.AllowKeys({"version", "name", "covers", "engines", "scale", "repeat", "budget", "cpus",
                  "memory", "tier", "format", "tables", "patterns", "success"});
  UniqueNames own("request", Lower, faults), tables("table", Lower, faults),
      patterns("pattern", Lower, faults);
  const auto given = [&](const char* key) {
    return root[key] ? std::optional(root[key].Text()) : std::nullopt;
  };
  BenchmarkRequest request{.name = ReadPlainName(root, own),
                           .engines = root.Required("engines").Texts(),
                           .scale = ReadWithin(root["scale"], 1, 1e-9, 1e6),
                           .covers = root["covers"].Number(),
                           .budget = given("budget"),
                           .cpus = given("cpus"),
                           .memory = given("memory"),
                           .tier = given("tier"),
                           .format = given("format"),
                           .success = ReadSuccess(root["success"])};
  if (root["repeat"])
    request.repeat = static_cast<int>(ReadWithin(root["repeat"], 1, 1, 1e5, true));
  if (root["budget"] && (root["repeat"] || !ParseSeconds(*request.budget)))
    root["budget"].Fault("'budget' is a time, such as 2m, and does not go with 'repeat'");
  if (root["engines"].IsList()) SomeItems(root["engines"]);
  for (const auto& node : SomeItems(root.Required("tables")))
    request.tables.push_back(ReadRequestedTable(node, tables));
  for (const auto& node : SomeItems(root.Required("patterns")))
    request.patterns.push_back(ReadPattern(node, request.tables, patterns));
  if (request.patterns.size() > kMostPatterns)
    root["patterns"].Fault(fmt::format("a request may have {} patterns; split it", kMostPatterns));
  faults.ThrowIfAny();
  return request;
}

std::string RequestText(const BenchmarkRequest& request) {
  std::vector<std::string> engines;
  for (const auto& engine : request.engines)
    engines.push_back(ToJsonText(std::string_view(engine)));
  std::string text =
      fmt::format("version: {}\nname: {}\ncovers: {}\nengines: [{}]\nscale: {}\n",
                  kRequestFileVersion, request.name, PlainNumber(request.covers.value()),
                  Join(engines, ", "), PlainNumber(request.scale));
  if (request.repeat) text += fmt::format("repeat: {}\n", *request.repeat);
  if (request.budget) text += fmt::format("budget: {}\n", *request.budget);
  text += "tables:\n";
  for (const auto& table : request.tables)
    text += fmt::format("  - {{name: {}, rows: {}}}\n", table.name, table.rows);
  text += "patterns:\n";
  for (const auto& pattern : request.patterns) {
    std::vector<std::string> counts;
    for (std::size_t at = 0; at < kOperatorNames.size(); ++at) {
      if (pattern.operators[at] > 0)
        counts.push_back(fmt::format("{}: {}", kOperatorNames[at], pattern.operators[at]));
    }
    text +=
        fmt::format("  - name: {}\n    table: {}\n    weight: {}\n    operators: {{{}}}\n",
                    pattern.name, pattern.table, PlainNumber(pattern.weight), Join(counts, ", "));
  }
  const auto& [verified, every_engine, fidelity_points, timeout] = request.success;
  return text +
         fmt::format(
             "success:\n  verified: {}\n  every_engine: {}\n  fidelity_points: {}\n  timeout: {}\n",
             verified, every_engine, PlainNumber(fidelity_points), timeout);
}

fs::path RequestTemplateFile() { return SharedFolder() / "distill/request.yaml"; }

OperatorMix MixOf(const std::vector<RequestedPattern>& patterns) {
  OperatorMix mix{};
  for (const auto& pattern : patterns) {
    for (std::size_t at = 0; at < mix.size(); ++at)
      mix[at] += pattern.weight * pattern.operators[at];
  }
  const double sum = std::accumulate(mix.begin(), mix.end(), 0.0);
  for (double& share : mix) share = sum > 0 ? share / sum : 0;
  return mix;
}

}  // namespace lakemark
