#include "codegen/features.h"

#include "base/pattern.h"
#include "codegen/workload.h"

namespace lakemark {
namespace {

constexpr std::string_view kStagedFeature = "staged_";

}  // namespace

// By the text, so that listing the benchmarks starts no Python. A run goes by the parsed
// statements.
std::set<std::string> FeaturesUsed(const BenchmarkDefinition& definition) {
  std::set<std::string> used;
  if (!definition.resources<FunctionResource>().empty()) used.insert("udfs");
  for (const auto* files : definition.resources<FilesResource>())
    used.insert(std::string(kStagedFeature) + files->layout.format());
  for (const Sql* sql : AllSql(definition)) {
    const auto says = [&](const char* words) { return Matches(words, sql->source.text); };
    if (says("\\b(create table|insert into)\\b")) used.insert("writes");
    if (says("\\b(update|delete from|merge into)\\b")) used.insert("updates");
  }
  std::set<fs::path> scripts;
  for (const auto& group : definition.query_groups) {
    for (const auto& query : group.queries) {
      for (const auto& step : query.steps) {
        if (step.function) scripts.insert(step.function->file);
      }
    }
  }
  for (const auto& script : scripts) {
    if (ReadBytes(script).find("context.frame") != std::string::npos) used.insert("dataframes");
  }
  return used;
}

bool HasFeature(const Engine& engine, const std::string& feature) {
  if (feature.starts_with(kStagedFeature))
    return engine.ReadsStaged(feature.substr(kStagedFeature.size()));
  if (feature == "dataframes") return engine.python && engine.python->dataframes;
  return !engine.cannot.contains(feature) && (feature != "udfs" || engine.python);
}

}  // namespace lakemark
