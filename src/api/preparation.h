#pragma once

#include <string>
#include <vector>

#include "api/context.h"
#include "experiment/experiment.h"

/// The steps from a user's options to an experiment, in their order.
namespace lakemark {

/// Throws bad input, which names `flag`, for too few or too many.
int Rounds(std::optional<int> given, int usual, int least, std::string_view flag);

/// With its rounds and its deadline.
Experiment BeginExperiment(const BenchmarkDefinition& definition, const SetupOptions& options);

/// `engines`, or else DuckDB, each with the allowance and the extensions that were asked for.
std::vector<Side> SidesFor(std::vector<std::string> engines, const SetupOptions& options,
                           const BenchmarkDefinition& definition);

/// Once it has its sides: chooses the format, makes the data and translates the queries.
void CompleteExperiment(const SetupOptions& options, Experiment& experiment,
                        const Context& context);

/// Beside tables that exist already, a statement that cannot be redirected is a fault.
void AddUnconfined(const BenchmarkDefinition& definition, const Workload& workload,
                   Diagnostics& faults);

/// What is said of tables as they are read may quote a cell, so in private none of it is told.
void ReadDiscreetly(bool is_private, const Notify& notify,
                    const std::function<void(const Notify&)>& read);

/// Throws bad input if a side cannot read those of the definition.
void RequireStagedFiles(const BenchmarkDefinition& definition, const std::vector<Side>& sides);

}  // namespace lakemark
