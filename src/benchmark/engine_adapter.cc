#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/context.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "benchmark/ids.h"
#include "benchmark/written_definition.h"
#include "data/dataset.h"
#include "lakemark/suites.h"
#include "telemetry/records.h"

namespace lakemark {
namespace {

// A suite's texts come from `GetQuery`, which is the one that a subclass would override.
QueryTexts ChosenQueries(BaseBenchmark& benchmark,
                         const std::optional<std::vector<QueryId>>& subset) {
  QueryTexts all = benchmark.GetQueries();
  std::vector<std::string> known, wanted;
  for (const auto& [id, text] : all) known.push_back(id);
  for (const auto& id : subset.value_or(std::vector<QueryId>{})) {
    auto found = std::ranges::find(known, IdText(id));
    if (found == known.end()) found = std::ranges::find(known, WithoutQ(IdText(id)), WithoutQ);
    if (found == known.end())
      throw BadInput("query_subset: {}", UnknownName("query", IdText(id), known));
    wanted.push_back(*found);
  }
  if (subset)
    std::erase_if(all,
                  [&](const auto& query) { return std::ranges::count(wanted, query.first) == 0; });
  if (Suite* suite = benchmark.suite()) {
    const QueryTexts own = suite->Suite::GetQueries();
    for (auto& query : all) {
      if (std::ranges::count(own, query) > 0)
        query.second = benchmark.GetQuery(suite->CanonicalId(query.first));
    }
  }
  return all;
}

// Then it runs as the suite itself, with its expected answers and in its history.
bool IsUnchangedSuite(BaseBenchmark& benchmark, const QueryTexts& queries) {
  if (benchmark.suite() == nullptr || benchmark.skips_data_loading()) return false;
  const QueryTexts own = benchmark.suite()->Suite::GetQueries();
  return std::ranges::all_of(queries,
                             [&](const auto& query) { return std::ranges::count(own, query) > 0; });
}

// A changed suite runs from its shown texts, and a text must not be timed for what is more than
// SQL.
void RequirePlainSql(Suite& suite, const QueryTexts& queries) {
  const QueryTexts own = suite.Suite::GetQueries();
  const auto definition = LoadDefinition({.benchmark = suite.name(), .scale = suite.scale_factor});
  for (const auto& group : definition.query_groups) {
    for (const auto& query : group.queries) {
      const auto chosen =
          std::ranges::find(queries, WithoutQ(query.name), &QueryTexts::value_type::first);
      if (chosen == queries.end() || std::ranges::count(own, *chosen) == 0) continue;
      const auto is_sql = [](const QueryStep& step) { return !step.function && step.into.empty(); };
      if (std::ranges::all_of(query.steps, is_sql) && query.writes.empty() && !query.answer &&
          !query.has_check())
        continue;
      throw BadInput(
          "{} changes a query, and so runs as plain SQL on the tables of {}; {} has Python, writes "
          "or checks that this would lose. Leave it out with query_subset",
          suite.class_name(), suite.name(), query.name);
    }
  }
}

void RequireOnePlainRun(const RunOptions& options) {
  if (options.dry_run || options.resume || !options.vary.empty() ||
      options.verdict.fail_on_regression)
    throw BadInput(
        "an adapter gives the results of one run, so it takes no dry_run, resume, vary or "
        "fail_on_regression; use lakemark's run for those");
}

QueryExecution ToQueryExecution(const ExecutionRecord& execution) {
  const std::string number = WithoutQ(execution.query);
  const bool numbered = number != execution.query || ParseInteger(number);
  return {numbered ? "Q" + number : execution.query,
          execution.status == "ok"            ? "SUCCESS"
          : execution.status == "unsupported" ? "SKIPPED"
                                              : "FAILED",
          execution.seconds,
          execution.row_count,
          execution.warmup ? "warmup" : "measurement",
          execution.iteration,
          execution.verified_by,
          execution.status == "ok" ? "" : execution.status + ": " + execution.error_message};
}

std::string ValidationStatusOf(const std::vector<QueryExecution>& executions) {
  const auto succeeded = std::ranges::count(executions, "SUCCESS", &QueryExecution::status);
  if (succeeded < std::ssize(executions)) return succeeded > 0 ? "PARTIAL" : "FAILED";
  const auto lacks_evidence = [](const QueryExecution& one) {
    return one.verified_by == "self" || one.verified_by == "none";
  };
  return std::ranges::any_of(executions, lacks_evidence) ? "UNVERIFIED" : "PASSED";
}

}  // namespace

EngineAdapter::EngineAdapter(const std::string& engine,
                             const std::map<std::string, std::string>& values)
    : engine_(engine) {
  for (const auto& [key, value] : values) {
    const std::string more = fmt::format(",{}={}", key, value);
    if (ParseSpecification("engine" + more).values != KeyValues{{key, value}})
      throw BadInput(
          "{}: this value would be read as several; put it in a variable, and give env:NAME", key);
    engine_ += more;
  }
}

BenchmarkResults EngineAdapter::RunBenchmark(BaseBenchmark& benchmark, const RunConfig& config) {
  const Context& context = benchmark.context;
  BeginOperation(context);
  RequireOnePlainRun(config.options);
  const Stopwatch clock;
  const QueryTexts queries = ChosenQueries(benchmark, config.query_subset);
  if (queries.empty())
    return benchmark.CreateEnhancedBenchmarkResult(ParseSpecification(engine_).name, {});

  RunOptions options = config.options;
  options.engines = {engine_};
  options.scale = benchmark.scale_factor;
  options.warmup = options.warmup.value_or(0);
  if (!options.budget) options.repeat = options.repeat.value_or(1);
  options.queries.clear();
  std::optional<WrittenDefinition> written;
  if (IsUnchangedSuite(benchmark, queries)) {
    options.benchmark = benchmark.suite()->name();
    for (const auto& [id, text] : config.query_subset ? queries : QueryTexts{})
      options.queries.push_back(id);
  } else {
    if (Suite* suite = benchmark.suite()) RequirePlainSql(*suite, queries);
    options.benchmark = written.emplace(benchmark, queries).file();
  }
  ThrowIfInterrupted();
  const Json report = Json::parse(Run(options, context).json);
  ThrowIfInterrupted();

  const RunRecord run =
      ReadExperiment(OpenStore(context), report.at("experiment_id")).at(options.anchor ? 1 : 0);
  std::vector<QueryExecution> executions;
  std::ranges::transform(run.executions, std::back_inserter(executions), ToQueryExecution);
  ResultDetails details{
      .duration_seconds = clock.seconds(),
      .validation_status = ValidationStatusOf(executions),
      .execution_metadata = {{"experiment_id", run.experiment_id},
                             {"benchmark_type", config.benchmark_type},
                             {"format", run.format},
                             {"conclusion", report.at("conclusion").get<std::string>()}},
      .data_loading_time = run.load_seconds,
      .execution_id = run.run_id,
      .engine_version = run.engine_version};
  const BenchmarkDefinition definition =
      LoadDefinition({.benchmark = options.benchmark, .scale = options.scale});
  for (const auto& table :
       PrepareDataset(definition, run.format == "csv" ? FileFormat::kCsv : FileFormat::kParquet, {})
           .tables)
    details.table_statistics[table.name] = table.rows;
  return benchmark.CreateEnhancedBenchmarkResult(run.engine_label, std::move(executions), details);
}

}  // namespace lakemark
