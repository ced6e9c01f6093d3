#include "api/portfolio_file.h"

#include <algorithm>
#include <utility>

#include "api/run.h"
#include "api/verdicts.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/strings.h"
#include "base/yaml.h"
#include "definition/faults.h"
#include "definition/reading.h"

namespace lakemark {
namespace {

// What an entry may set for itself, and the top of the file for all of them.
std::vector<std::string> WithSharedKeys(std::vector<std::string> keys) {
  keys.insert(keys.end(), {"engines", "scales", "anchor", "format", "repeat", "timeout", "cpus",
                           "memory", "tier", "max_cost"});
  return keys;
}

std::optional<std::string> TextIfAny(const YamlNode& node) {
  return node ? std::optional(node.Text()) : std::nullopt;
}

std::string BenchmarkAt(const fs::path& folder, const std::string& name) {
  return std::ranges::count(BuiltInBenchmarks(), name) > 0 || !fs::exists(ResolvePath(folder, name))
             ? name
             : AbsolutePath(ResolvePath(folder, name)).string();
}

std::vector<RunOptions> ReadEntry(const YamlNode& entry, const YamlNode& root, RunOptions run,
                                  const fs::path& folder, Diagnostics& faults) {
  const auto setting = [&](const char* key) {
    return entry.IsMap() && entry[key].IsPresent() ? entry[key] : root[key];
  };
  if (entry.IsMap()) {
    entry.AllowKeys(WithSharedKeys({"benchmark", "queries"}));
    run.queries = entry["queries"].Texts();
  }
  const YamlNode name = entry.IsMap() ? entry.Required("benchmark") : entry;
  if (!entry) entry.Fault("an entry is a benchmark's name, or a map with 'benchmark'");
  if (IsText(name))
    Attempt(faults, name.where(), [&] { run.benchmark = BenchmarkAt(folder, name.Text()); });
  run.engines = setting("engines").Texts();
  run.anchor = TextIfAny(setting("anchor"));
  run.format = TextIfAny(setting("format"));
  run.timeout = TextIfAny(setting("timeout"));
  run.cpus = TextIfAny(setting("cpus"));
  run.memory = TextIfAny(setting("memory"));
  run.tier = TextIfAny(setting("tier"));
  run.max_cost = setting("max_cost").Number();
  if (const auto repeat = setting("repeat").Integer()) {
    if (!std::in_range<int>(*repeat) || *repeat < 1)
      setting("repeat").Fault("'repeat' is 1 or more");
    run.repeat = static_cast<int>(*repeat);
  }
  std::vector<RunOptions> runs;
  for (const auto& scale : OneOrMore(setting("scales")))
    runs.emplace_back(run).scale = scale.Number();
  return runs.empty() ? std::vector{run} : runs;
}

}  // namespace

Portfolio ReadPortfolio(const PortfolioOptions& options) {
  Diagnostics faults;
  const YamlNode root = YamlNode::Load(options.file, faults);
  root.AllowKeys(WithSharedKeys({"benchmarks", "budget", "labels", "fail_on_regression"}));
  Portfolio portfolio;
  if (const YamlNode node = root["budget"]; IsText(node))
    Attempt(faults, node.where(),
            [&] { portfolio.budget_seconds = BudgetSeconds(node.Text(), "budget"); });
  if (options.budget) portfolio.budget_seconds = BudgetSeconds(*options.budget, "--budget");
  if (const YamlNode node = root["fail_on_regression"]; IsText(node)) {
    portfolio.scan.fail_on_regression = node.Text();
    Attempt(faults, node.where(), [&] { ThresholdOf({}, node.Text()); });
  }

  // Labels of the command, such as a commit's, change from night to night.
  auto& lasting = portfolio.scan.history.labels;
  for (const auto& label : root["labels"].Entries()) lasting[label.key()] = label.Text();
  RunOptions shared;
  shared.yes = options.yes;
  shared.labels = options.labels;
  for (auto& [key, value] : lasting) value = shared.labels.emplace(key, value).first->second;
  for (const auto& entry : SomeItems(root.Required("benchmarks"))) {
    std::ranges::move(ReadEntry(entry, root, shared, options.file.parent_path(), faults),
                      std::back_inserter(portfolio.runs));
  }
  faults.ThrowIfAny();
  return portfolio;
}

}  // namespace lakemark
