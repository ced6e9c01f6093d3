#include "api/hosting.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "base/units.h"
#include "data/placement.h"
#include "report/text_table.h"
#include "runner/service_storage.h"
#include "runner/tab.h"

namespace lakemark {

std::optional<double> CheckedMaxCost(std::optional<double> max_cost,
                                     const std::vector<Side>& sides) {
  if (!max_cost) return std::nullopt;
  if (!std::isfinite(*max_cost) || *max_cost <= 0)
    throw BadInput("--max-cost: give a number of dollars above 0, like 5 or 0.50");
  double least = 0;
  for (const auto& side : sides) {
    if (!side.billed()) continue;
    const auto cost = CostOf(side, 1);
    if (!cost) {
      throw BadInput(
          "--max-cost cannot be kept, since {} has no price as it is set up; give its shape a "
          "price_per_hour under `tiers` in lakemark.yaml",
          side.label);
    }
    least += *cost;
  }
  if (least > *max_cost)
    throw BadInput("--max-cost: just to start the engines is billed at {}", FormatDollars(least));
  return max_cost;
}

std::string LaunchText(const Side& side) {
  const HostedRule& hosted = side.engine.hosted.value();
  const Allowance& allowance = side.allowance;
  std::vector<std::string> size;
  size.reserve(hosted.sized_by.size());
  for (const auto& key : hosted.sized_by) size.push_back(key + "=" + side.shown.at(key));
  if (size.empty()) size = {Count(allowance.cpus, "CPU"), FormatBytes(allowance.memory_bytes)};
  std::string text = fmt::format(
      "{}: {} of {}{}, at {}", side.label, side.runs_jobs() ? "a job" : "a session",
      Join(size, ", "), allowance.tier.empty() ? "" : " (the tier " + allowance.tier + ")",
      allowance.price_per_hour ? PriceText(*allowance.price_per_hour, allowance.price_date)
                               : "an unknown price");
  if (hosted.least_billed_seconds > 0)
    text += fmt::format("; {:g} s at least are billed", hosted.least_billed_seconds);
  if (side.runs_jobs())
    text += fmt::format("; it ends itself after {}, as may two more if it fails",
                        FormatSeconds(side.Seconds("job_timeout")));
  return Printable(text);
}

void ConfirmBilling(const RunOptions& options, const Experiment& experiment,
                    const Context& context) {
  std::string text;
  for (const auto& side : experiment.sides) {
    if (side.billed()) text += "\n  " + LaunchText(side);
  }
  if (text.empty()) return;
  text = "This run is billed. It starts" + text + "\n";
  text += options.max_cost ? "It is stopped at " + FormatDollars(*options.max_cost) + "."
                           : "There is no limit; --max-cost sets one.";
  if (options.yes) return Messenger(context)(text);
  if (!context.confirm) throw BadInput("{} {}", text, kAskForYes);
  if (context.confirm(text + " Go ahead?")) return;
  ThrowIfInterrupted();
  throw Failure("nothing was started");
}

bool NeedsShipping(const RunOptions& options, const Side& side) {
  return side.runs_jobs() && (!options.data_at || side.engine.cannot.contains("object_storage"));
}

Dataset Ship(const Dataset& dataset, std::unique_ptr<Storage> data_folder, const Notify& notify) {
  const std::string here = data_folder->root();
  const std::string there = Placeholder(kStorageVariable) + "/" + kDataFolder;
  const auto as_seen = [&](const std::string& path) {
    return path.empty() ? "" : there + path.substr(here.size());
  };
  Dataset shipped = PlaceDataset(dataset, std::move(data_folder), notify);
  for (auto& table : shipped.tables) {
    if (table.in_place()) continue;
    for (auto& file : table.files) file = as_seen(file);
    table.location = as_seen(table.location);
    table.metadata = as_seen(table.metadata);
  }
  return shipped;
}

void PlaceData(const RunOptions& options, Experiment& experiment, const Context& context) {
  const Notify notify = Messenger(context);
  if (options.data_at)
    experiment.placed = PlaceDataset(experiment.dataset, *options.data_at, notify);
  for (std::size_t at = 0; at < experiment.sides.size(); ++at) {
    const Side& side = experiment.sides[at];
    if (!side.engine.hosted) continue;
    ShowProgress(context, {"reaching " + side.label});
    // For all of them first, so that none is paid for while another is bound to fail.
    Service service(side, notify);
    service.Call("check");
    if (!NeedsShipping(options, side)) continue;
    const Notify discreet = [&](const std::string& text) { notify(Explainer(side).Redact(text)); };
    experiment.shipped[at] = Ship(experiment.dataset, OpenFolder(service, kDataFolder), discreet);
  }
}

}  // namespace lakemark
