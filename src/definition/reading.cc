#include "definition/reading.h"

#include <fmt/format.h>

#include "base/folders.h"
#include "base/pattern.h"
#include "base/strings.h"
#include "definition/dialects.h"
#include "definition/keys.h"
#include "definition/supply.h"
#include "definition/time_zones.h"

namespace lakemark {

namespace {

constexpr int kMostColdTries = 100;

std::vector<std::string> ReadPackages(const YamlNode& list) {
  std::vector<std::string> packages;
  for (const auto& package : OneOrMore(list)) {
    if (!IsText(package)) continue;
    if (!Matches("^[a-z0-9][][a-z0-9._,<>=!~* -]*$", package.Text())) {
      package.Fault("a package is a name with its version, such as scikit-learn==1.7.2");
    }
    packages.push_back(package.Text());
  }
  return packages;
}

void ReadContent(const YamlNode& root, Reading& reading, BenchmarkDefinition& definition) {
  definition.created_resources = ReadResources(root["created_resources"], reading);
  definition.query_groups = ReadQueryGroups(root.Required("query_groups"), reading);
}

void ReadSupplied(const YamlNode& root, const BenchmarkSource& source, Reading& reading,
                  BenchmarkDefinition& definition) {
  const YamlNode node = root["supply"];
  node.AllowKeys(keys::kSupply);
  for (const auto& key : keys::kSupplied) {
    if (root[key]) root[key].Fault(fmt::format("with 'supply', its script writes the '{}'", key));
  }
  Supply supply{ReadPath(node.Required("script"), reading).value_or(""),
                ReadPackages(node.Required("packages")), reading.scale.Use()};
  if (!supply.script.empty()) reading.files.Require(supply.script, node["script"].where());
  for (const auto& file : node["copy"].Entries()) supply.copy.emplace_back(file.key(), file.Text());
  if (!supply.copy.empty()) {
    if (source.data.size() > 1) throw BadInput("--data: give the one folder that holds your copy");
    supply.copy_folder =
        AbsolutePath(source.data.empty() ? fs::path(definition.name + "-data") : source.data[0]);
    definition.has_copy = true;
  }
  definition.supplied_queries = node.Required("queries").Integer();
  reading.faults.ThrowIfAny();
  if (source.outline) return;

  const fs::path file = SuppliedFile(supply, source.notify);
  const YamlNode supplied = YamlNode::Load(file, reading.faults);
  supplied.AllowKeys(keys::kSupplied);
  const fs::path own_folder = std::exchange(reading.folder, file.parent_path());
  ReadContent(supplied, reading, definition);
  reading.folder = own_folder;
  const auto count = std::ssize(SelectQueries(definition, {}));
  if (count == definition.supplied_queries) return;
  if (!definition.has_copy) {
    node["queries"].Fault(fmt::format("the script supplied another number of queries: {}", count));
  } else {
    definition.notice =
        Trim(fmt::format("{} This copy has {}, and not the usual {}.", definition.notice,
                         Count(count, "query", "queries"), *definition.supplied_queries));
  }
}

}  // namespace

BenchmarkDefinition ReadDefinition(const fs::path& file, const BenchmarkSource& source) {
  const std::optional<double> scale = source.scale;
  Diagnostics faults;
  const YamlNode root = YamlNode::Load(file, faults);
  root.AllowKeys(keys::kBenchmark);

  UniqueNames names("benchmark", Lower, faults);
  BenchmarkDefinition definition{.where = root.where(),
                                 .name = ReadName(root, names),
                                 .description = std::string(Trim(root["description"].Text())),
                                 .notice = std::string(Trim(root["notice"].Text())),
                                 .is_private = root["private"].Boolean(false)};
  if (const YamlNode node = root["dialect"]; IsText(node)) {
    Attempt(faults, node.where(), [&] { definition.dialect = KnownDialect(node.Text()); });
  }
  if (const YamlNode node = root["time_zone"]; IsText(node)) {
    Attempt(faults, node.where(), [&] { definition.time_zone = KnownTimeZone(node.Text()); });
  }

  definition.packages = ReadPackages(root["packages"]);
  if (const auto tries = root["cold_tries"].Integer()) {
    if (*tries < 1 || *tries > kMostColdTries)
      root["cold_tries"].Fault(fmt::format("'cold_tries' is from 1 to {}", kMostColdTries));
    definition.cold_tries = static_cast<int>(*tries);
  }

  Reading reading{file.parent_path(), definition.time_zone, DefinitionScale(root, scale),
                  SourceFiles(faults), faults};
  if (root["supply"]) {
    ReadSupplied(root, source, reading, definition);
  } else {
    ReadContent(root, reading, definition);
  }
  if (const YamlNode streams = root["streams"]; streams.IsMap()) {
    definition.stream_rules = ReadStreamRules(streams, definition, reading);
  } else if (const auto path = ReadPath(streams, reading);
             path && reading.files.Require(*path, streams.where()) && source.streams) {
    definition.stream_rules = ReadStreamRules(YamlNode::Load(*path, faults), definition, reading);
  }
  definition.scale = reading.scale.IfUsed();
  if (scale && !definition.scale) {
    faults.Add({file.string()}, "nothing in this benchmark has a scale; leave out --scale");
  }
  faults.ThrowIfAny();
  return definition;
}

std::optional<fs::path> ReadPath(const YamlNode& node, Reading& reading) {
  std::optional<fs::path> path;
  if (!IsText(node)) return path;
  Attempt(reading.faults, node.where(), [&] { path = ResolvePath(reading.folder, node.Text()); });
  return path;
}

std::string ReadName(const YamlNode& owner, UniqueNames& names) {
  const YamlNode name = owner.Required("name");
  if (IsText(name)) names.Add(name.Text(), name.where());
  return name.Text();
}

std::vector<std::string> ReadNames(const YamlNode& node, const std::string& what,
                                   UniqueNames::Normalizer normalize, Reading& reading) {
  UniqueNames unique(what, normalize, reading.faults);
  std::vector<std::string> names;
  for (const auto& item : OneOrMore(node)) {
    if (IsText(item)) unique.Add(names.emplace_back(item.Text()), item.where());
  }
  return names;
}

std::vector<YamlNode> SomeItems(const YamlNode& list) {
  auto items = list.Items();
  if (list.IsList() && items.empty()) {
    list.Fault(list.key().empty() ? "this list is empty"
                                  : fmt::format("'{}' is empty", list.key()));
  }
  return items;
}

std::vector<YamlNode> OneOrMore(const YamlNode& node) {
  return node && !node.IsList() ? std::vector{node} : node.Items();
}

bool IsText(const YamlNode& node) {
  if (!node.IsMap() && !node.IsList()) return static_cast<bool>(node);
  node.Text();  // Adds the fault.
  return false;
}

}  // namespace lakemark
