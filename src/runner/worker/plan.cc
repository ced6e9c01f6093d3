#include "runner/worker/plan.h"

#include "base/error.h"
#include "base/folders.h"
#include "base/paths.h"
#include "base/strings.h"
#include "codegen/reads.h"

namespace lakemark {

namespace {

void Redirect(const Json& planned, std::size_t number, PlannedStep& step) {
  const fs::path folder = WrittenFolder() / planned.at("into");
  fs::create_directories(folder);
  const fs::path file = folder / fmt::format("part-{}.parquet", ListFolder(folder).size() + number);
  if (!planned.contains("write")) {
    step.returns_rows = true;
    step.into = file;
    return;
  }
  const std::string write = ReplaceAll(planned["write"].get<std::string>(), "${FILE}",
                                       ReplaceAll(file.string(), "'", "''"));
  step.sql = ReplaceAll(write, "${QUERY}", step.sql);
}

}  // namespace

Plan::Plan(const fs::path& bundle)
    : bundle_(bundle), json_(Json::parse(ReadBytes(bundle / "plan.json"))) {
  for (const auto& query : at("queries")) queries_[query.at("name")] = &query;
}

std::string Plan::Fill(std::string text, bool in_sql) const {
  for (const auto& variable : at("variables")) {
    const auto name = variable.get<std::string>();
    const std::string value = EnvironmentVariable(name).value_or("");
    text = ReplaceAll(text, "${" + name + "}", in_sql ? ReplaceAll(value, "'", "''") : value);
  }
  return text;
}

std::vector<std::string> Plan::Statements(const Json& list) const {
  std::vector<std::string> statements;
  for (const auto& statement : list) statements.push_back(Fill(statement, true));
  return statements;
}

DriverOptions Plan::Options(const std::string& key) const {
  DriverOptions options;
  for (const auto& option : at("adbc").at(key).items()) {
    options.emplace_back(option.key(), Fill(option.value(), false));
  }
  return options;
}

std::vector<PlannedStep> Plan::Steps(const std::string& query) const {
  std::vector<PlannedStep> steps;
  for (const auto& step : queries_.at(query)->at("steps")) {
    steps.push_back(
        {ReadBytes(bundle_ / step.at("file")), step.at("returns_rows"), at("adbc").at("compiles")});
    if (step.contains("into")) Redirect(step, steps.size(), steps.back());
  }
  return steps;
}

PlannedStep Plan::Read(const std::string& query, const std::string& read) const {
  const Json& planned = queries_.at(query)->at("reads").at(read);
  if (planned.is_object()) return {.folder = WrittenFolder() / planned.at("folder")};
  return {ReadBytes(bundle_ / planned), true, false,
          read.starts_with(ExtensionRead("")) ? Options("extension_options") : DriverOptions{}};
}

}  // namespace lakemark
