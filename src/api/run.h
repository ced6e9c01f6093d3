#pragma once

#include "api/context.h"
#include "experiment/experiment.h"
#include "harness/launcher.h"
#include "report/findings.h"

namespace lakemark {

/// All that comes before an engine starts. With `from_python`, the sides take the Python route.
Experiment PlanExperiment(const BenchmarkDefinition& definition, const RunOptions& given,
                          const Store& store, const Context& context, bool from_python = false);
std::vector<RunRecord> Launch(Experiment& experiment, const RunOptions& options, const Store& store,
                              const Context& context);

/// In seconds. Throws bad input.
double BudgetSeconds(const std::string& text, std::string_view where);
std::optional<double> BudgetOf(const RunOptions& options);
/// Throws bad input if --repeat or --budget is malformed, or both are given.
void RequireRounds(std::optional<int> repeat, const std::optional<std::string>& budget);

/// 4 where conditions turned out unequal only once the queries had run, or else 0.
int StatusOfConditions(const Findings& findings, const RunOptions& options);

/// Runs, and compiles, for the loops.
Launcher LauncherFor(const Context& context);

/// `Compile`, within an operation that has begun.
Report CompileBundles(const CompileOptions& options, const Context& context);

}  // namespace lakemark
