#include "api/preparation.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "api/streaming.h"
#include "base/discreet_error.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/storage.h"
#include "base/strings.h"
#include "base/units.h"
#include "codegen/project.h"
#include "codegen/selection.h"
#include "definition/literals.h"
#include "experiment/table_access.h"

namespace lakemark {
namespace {

constexpr int kUsualRepeats = kLooks.front();
constexpr std::size_t kMostWarnings = 5;
constexpr int kMostRounds = 100'000;
constexpr double kMostTimeoutSeconds = 20 * 24 * 3600;

double Timeout(const std::string& text) {
  const auto seconds = ParseSeconds(text);
  if (!seconds || *seconds < 0.001 || *seconds > kMostTimeoutSeconds) {
    throw BadInput("--timeout: '{}' is not a time from 1ms to 20 days; write it like 30s or 5m",
                   text);
  }
  return *seconds;
}

Allowance AllowanceFor(const SetupOptions& options, std::size_t engines) {
  if (options.tier && (options.cpus || options.memory)) {
    throw BadInput("--tier stands for --cpus and --memory; give one or the other");
  }
  if (options.tier) return Project::Load(kProfilesFile).TierNamed(*options.tier).allowance;
  Allowance allowance = DefaultAllowance(engines);
  if (options.cpus) allowance.cpus = ParseCpus(*options.cpus, "--cpus");
  if (options.memory) allowance.memory_bytes = ParseMemory(*options.memory, "--memory");
  return allowance;
}

void KeepExtensions(const std::vector<std::string>& names, std::vector<Side>& sides) {
  std::set<std::string> known = {"all", "none"}, wanted;
  for (const auto& side : sides) {
    for (const auto& [name, extension] : side.engine.extensions) known.insert(name);
  }
  for (const auto& name : names) {
    wanted.insert(Lower(name));
    if (!known.contains(Lower(name)))
      throw BadInput("--collect: {}", UnknownName("extension", name, {known.begin(), known.end()}));
  }
  for (auto& side : sides) {
    std::erase_if(side.engine.extensions, [&](const auto& one) {
      return !wanted.contains("all") && !wanted.contains(one.first) &&
             (wanted.contains("none") || !one.second.by_default);
    });
  }
}

void RequireObjectStorage(const std::vector<Side>& sides, const std::string& format) {
  for (const auto& side : sides) {
    if (const auto reason = side.WhyNoObjectStorage(format))
      throw BadInput("--data-at: {} cannot read object storage; {}", side.label, *reason);
  }
}

std::string AsOf(const std::optional<std::string>& given,
                 const BenchmarkDefinition& definition) try {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const std::string instant = CanonicalLiteral(given.value_or(fmt::format("{:%F %T}Z", now)),
                                               ArgumentType::kTimestamp, definition.time_zone);
  return ReadsTheClock(definition) ? instant : "";
} catch (const Error& error) {
  throw BadInput("--as-of: {}", error.what());
}

// Plans and profiles may hold the values of partitions, and statistics.
void MakePrivate(const SetupOptions& options, std::vector<Side>& sides) {
  if (std::ranges::any_of(options.collect, [](auto& name) { return Lower(name) != "none"; }))
    throw BadInput("--collect: a private run collects nothing, since that may hold values");
  for (auto& side : sides) {
    side.is_private = true;
    side.engine.extensions.clear();
  }
}

// They cost only their queries, but an engine's own message cannot name the file and line.
void WarnOfUnknownNames(const Workload& workload, bool no_tables, const Notify& notify) {
  std::vector<std::string> lines;
  for (const auto& group : workload.groups) {
    for (const auto& query : group.queries) {
      for (const auto& step : query.steps) {
        if (!step.unknown_names.empty()) lines.push_back(step.unknown_names.front().ToString());
      }
    }
  }
  if (lines.empty()) return;
  const bool cut = lines.size() > kMostWarnings;
  lines.resize(std::min(lines.size(), kMostWarnings));
  if (cut) lines.emplace_back("`lakemark check` lists the rest");
  if (no_tables) lines.emplace_back("there are no tables; for .sql files, give them with --data");
  notify(Join(lines, "\n"));
}

// SQL files do not say what they are written in, and the usual guess shows only as strange faults.
void SuggestDialect(const Experiment& experiment, const Notify& notify) {
  const auto is_refused = [](const Workload& workload) {
    return std::ranges::any_of(workload.groups.front().queries,
                               [](auto& query) { return query.refusal.has_value(); });
  };
  if (std::ranges::any_of(experiment.workloads, is_refused))
    notify("the SQL is read as PostgreSQL's; if it is another engine's, give --dialect");
}

std::vector<Workload> ChosenWorkloads(const Experiment& experiment,
                                      const std::vector<std::string>& queries,
                                      const Notify& notify) {
  std::vector<Target> targets;
  for (const auto& side : experiment.sides) {
    targets.push_back(TargetOf(side, experiment.conditions.as_of));
  }
  auto workloads = CompileWorkloads(experiment.definition, experiment.dataset.tables, targets);
  const std::set<std::string> chosen(queries.begin(), queries.end());
  const auto needed = WithPrerequisites(workloads, chosen);
  std::vector<std::string> added;
  std::ranges::set_difference(needed, chosen, std::back_inserter(added));
  if (!added.empty()) {
    notify(fmt::format("also running {}, for the writes that the chosen queries need",
                       Join(added, ", ")));
  }
  for (auto& workload : workloads) KeepOnly(needed, workload);
  Diagnostics faults;
  for (const auto& workload : workloads) AddUnconfined(experiment.definition, workload, faults);
  faults.ThrowIfAny();
  for (const auto& stray : StrayOverrides(experiment.definition, targets)) notify(stray);
  WarnOfUnknownNames(workloads.front(), experiment.dataset.tables.empty(), notify);
  return workloads;
}

}  // namespace

int Rounds(std::optional<int> given, int usual, int least, std::string_view flag) {
  const int rounds = given.value_or(usual);
  if (rounds < least || rounds > kMostRounds) {
    throw BadInput("{}: {} is not from {} to {}", flag, rounds, least, kMostRounds);
  }
  return rounds;
}

Experiment BeginExperiment(const BenchmarkDefinition& definition, const SetupOptions& options) {
  return {.definition = definition,
          .conditions = {"", definition.time_zone, Timeout(options.timeout.value_or("10m")),
                         AsOf(options.as_of, definition)},
          .warmups = Rounds(options.warmup, 1, 0, "--warmup"),
          .repeats = Rounds(options.repeat, kUsualRepeats, 1, "--repeat"),
          .is_private = definition.is_private};
}

std::vector<Side> SidesFor(std::vector<std::string> engines, const SetupOptions& options,
                           const BenchmarkDefinition& definition) {
  if (engines.empty()) engines = {"duckdb"};
  const Allowance allowance = AllowanceFor(options, engines.size());
  auto sides = ChooseSides(engines, allowance, kProfilesFile);
  for (const auto& side : sides) {
    const bool fits = (!options.cpus || side.allowance.cpus == allowance.cpus) &&
                      (!options.memory || side.allowance.memory_bytes == allowance.memory_bytes);
    if (side.sized_by_tier() && !fits)
      throw BadInput("{}: only a tier gives it a size; use --tier instead of --cpus and --memory",
                     side.label);
  }
  if (HasPython(definition)) UsePython(definition.packages, sides);
  KeepExtensions(options.collect, sides);
  return sides;
}

void RequireStagedFiles(const BenchmarkDefinition& definition, const std::vector<Side>& sides) {
  for (const auto* files : definition.resources<FilesResource>()) {
    for (const auto& side : sides) {
      if (side.engine.ReadsStaged(files->layout.format())) continue;
      throw BadInput(
          "{}: lakemark cannot give {} staged files, such as {}, to parse in place; try "
          "-e duckdb or -e spark",
          files->where.ToString(), side.label, files->name);
    }
  }
}

void AddUnconfined(const BenchmarkDefinition& definition, const Workload& workload,
                   Diagnostics& faults) {
  if (definition.resources<ExistingResource>().empty()) return;
  for (const auto& group : workload.groups) {
    for (const auto& query : group.queries) {
      if (!query.refusal || query.refusal->code != kUnconfined) continue;
      faults.Add({}, fmt::format("{}; take it out of {}, or choose other queries with --queries",
                                 query.refusal->message, query.name()));
    }
  }
}

void ReadDiscreetly(bool is_private, const Notify& notify,
                    const std::function<void(const Notify&)>& read) try {
  read(is_private ? [](const std::string&) {} : notify);
} catch (const Error& error) {
  if (!is_private || error.kind() == ErrorKind::kInterrupted) throw;
  throw WithoutValues(error);
}

void CompleteExperiment(const SetupOptions& options, Experiment& experiment,
                        const Context& context) {
  const Notify notify = Messenger(context);
  const auto queries = SelectQueries(
      experiment.definition, options.streams ? std::vector<std::string>{} : options.queries);
  const std::string& format = experiment.conditions.format =
      ChooseFormat(options.format, experiment.sides);

  if (experiment.is_private) MakePrivate(options, experiment.sides);
  RequireStagedFiles(experiment.definition, experiment.sides);
  if (IsUrl(options.data_at.value_or(""))) RequireObjectStorage(experiment.sides, format);

  ShowProgress(context, {"preparing the data"});
  ReadDiscreetly(experiment.is_private, notify, [&](const Notify& tell) {
    experiment.dataset = PrepareDataset(
        experiment.definition, format == "native" ? FileFormat::kParquet : ParseFileFormat(format),
        tell, [&](const auto& tables) { SettleAccess(experiment, tables, tell); });
  });
  for (const auto& table : experiment.dataset.tables) {
    if (table.rows > 0 || table.pin) continue;
    notify(
        fmt::format("the table {} has no rows; in a CSV file, its undeclared columns are then text",
                    table.name));
  }
  ShowProgress(context, {"translating"});
  experiment.workloads = ChosenWorkloads(experiment, queries, notify);
  if (experiment.definition.is_bare_sql && !options.dialect) SuggestDialect(experiment, notify);
  if (options.streams) RequireFitForStreams(experiment);
}

}  // namespace lakemark
