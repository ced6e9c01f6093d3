#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/context.h"
#include "base/storage.h"
#include "experiment/experiment.h"

namespace lakemark {

/// Ends the refusal of a billed run, by which the tools know it.
constexpr std::string_view kAskForYes =
    "Add --yes to go ahead, or --dry-run to see what would be sent";

/// Throws bad input unless the limit can be kept.
std::optional<double> CheckedMaxCost(std::optional<double> max_cost,
                                     const std::vector<Side>& sides);

/// What a hosted side starts, and its price.
std::string LaunchText(const Side& side);

/// Shows what billed sides will start, and throws unless the user agrees or has said yes.
void ConfirmBilling(const RunOptions& options, const Experiment& experiment,
                    const Context& context);

/// Whether the side's jobs need a copy of the data in their platform's storage.
bool NeedsShipping(const RunOptions& options, const Side& side);
/// The dataset as a job finds it once it is placed in `data_folder`, which is the storage's.
Dataset Ship(const Dataset& dataset, std::unique_ptr<Storage> data_folder, const Notify& notify);

/// Copies the data to where `--data-at` says, and to the platforms that need it.
void PlaceData(const RunOptions& options, Experiment& experiment, const Context& context);

}  // namespace lakemark
