#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/context.h"
#include "experiment/experiment.h"

/// Which experiment `--resume` means, and the options that it was started with.
namespace lakemark {

/// The options as JSON, with absolute paths and without the secrets of the experiment's sides.
std::string DescribeOptions(const RunOptions& options, const Experiment& experiment);

/// Empty for a run that `run` did not start.
std::optional<RunOptions> OptionsOnRecord(const RunRecord& run);
/// Throws bad input for one.
RunOptions OptionsThatStarted(const RunRecord& run);

/// For options with `resume` and nothing else: those that were stored, with the experiment's id.
RunOptions StoredOptions(const RunOptions& options, const Store& store);

/// A run of the unfinished experiment or sweep that `name` means, or if that is empty of the newest
/// with these options. Throws bad input if there is none, or it had other options.
RunRecord ExperimentToResume(const std::string& name, const std::string& described_options,
                             const Store& store);

}  // namespace lakemark
