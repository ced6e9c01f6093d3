#include "data/dataset.h"

#include <algorithm>
#include <map>

#include "base/discreet_error.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "data/existing/copies.h"
#include "data/existing/pins.h"
#include "data/generated_tables.h"
#include "data/keys.h"
#include "data/staged_files.h"
#include "data/table_formats.h"
#include "data/tables/user_table.h"
#include "data/tables/workbench.h"
#include "data/written_files.h"

namespace lakemark {
namespace {

// Finds a definition's tables with their columns and keys, and every fault in them.
class Survey {
 public:
  Survey(const BenchmarkDefinition& definition, const Notify& notify)
      : definition_(definition), notify_(notify) {}

  std::vector<DatasetTable> Run() && {
    for (const auto& resource : definition_.created_resources) {
      try {
        std::visit([this](const auto& each) { Add(each); }, resource);
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::kBadInput) throw;
        faults_.Add({}, error.what());
        without_values_.emplace_back(WithoutValues(error).what());
        lacks_a_table_ = true;
      }
    }
    ThrowFaults();
    for (const auto& group : definition_.query_groups) {
      for (const auto& query : group.queries) CheckQuery(query);
    }
    ThrowFaults();
    return std::move(tables_);
  }

 private:
  // Only what was found in reading the data can quote a value.
  void ThrowFaults() const try { faults_.ThrowIfAny(); } catch (const Error& error) {
    throw DiscreetError(error, lacks_a_table_ ? Join(without_values_, "\n") : error.what());
  }

  void Add(const ViewResource& view) { Claim(view.name, view.where, "the view"); }

  void Add(const FunctionResource& /*function*/) {}

  void Add(const TableResource& resource) {
    Claim(resource.name, resource.where, "the table");
    tables_.push_back(PrepareUserTable(resource, definition_.time_zone, notify_));
  }

  void Add(const ExistingResource& resource) {
    Claim(resource.name, resource.where, "the table");
    tables_.push_back(PinTable(resource, notify_));
  }

  void Add(const FilesResource& resource) {
    Claim(resource.name, resource.where, "the files");
    if (resource.rows) {
      // After a fault a table may be missing, and the query would be blamed for that.
      if (lacks_a_table_) return;
      if (!workbench_) workbench_.emplace();
      tables_.push_back(DescribeWrittenFiles(resource, tables_, *workbench_));
      return;
    }
    tables_.push_back(resource.generator.empty() ? StageFiles(resource, notify_)
                                                 : DescribeFiles(resource));
    if (!resource.generator.empty())
      DescribeGenerator({resource.generator, definition_.scale.value()});
  }

  // What queries say of tables, other than in SQL.
  void CheckQuery(const Query& query) {
    for (const auto& name : query.input) TableNamed(tables_, name, query.where);
    if (!query.sorted) return;
    const DatasetTable& table = TableNamed(tables_, query.sorted->table, query.sorted->where);
    if (table.layout) faults_.Add(query.sorted->where, "'sorted' needs a table, not staged files");
    ResolveKeys({.indexes = {query.sorted->by}}, table.name, table.columns, query.sorted->where,
                faults_);
  }

  void Add(const DatasetResource& dataset) {
    auto tables = DescribeGenerated(RequestFor(dataset, definition_.scale.value_or(1)));
    if (tables.empty()) {
      faults_.Add(dataset.where, fmt::format("{} makes source files and no tables; read them with "
                                             "'kind: files'",
                                             dataset.generator));
    }
    std::vector<std::string> names;
    for (const auto& table : tables) {
      Claim(table.name, dataset.where, "a table of the dataset " + dataset.generator);
      names.push_back(PhysicalTableName(table.name));
    }
    for (const auto& [name, indexes] : dataset.indexes) {
      const auto found = std::ranges::find(names, PhysicalTableName(name));
      if (found == names.end()) {
        faults_.Add(dataset.where, "indexes: " + UnknownName("table", name, names));
        continue;
      }
      DatasetTable& table = tables[found - names.begin()];
      const Keys keys =
          ResolveKeys({.indexes = indexes}, table.name, table.columns, dataset.where, faults_);
      std::ranges::copy(keys.indexes, std::back_inserter(table.keys.indexes));
    }
    std::ranges::move(tables, std::back_inserter(tables_));
  }

  void Claim(const std::string& name, const Location& where, const std::string& what) {
    const auto [owner, is_new] =
        owners_.emplace(PhysicalTableName(name), fmt::format("{} at {}", what, where.ToString()));
    if (is_new) return;
    const std::string clash =
        fmt::format("'{}' names both {} and {}; rename or remove one", name, what, owner->second);
    faults_.Add(where, clash);
    without_values_.push_back(where.ToString() + ": " + clash);
  }

  const BenchmarkDefinition& definition_;
  const Notify& notify_;
  Diagnostics faults_;
  std::vector<std::string> without_values_;
  bool lacks_a_table_ = false;
  std::map<std::string, std::string> owners_;
  std::vector<DatasetTable> tables_;
  std::optional<Workbench> workbench_;
};

Notify OrSilence(const Notify& notify) {
  return notify ? notify : [](const std::string&) {};
}

// `surveyed` are in the order of the definition's resources.
std::vector<DatasetTable> WithFiles(const BenchmarkDefinition& definition,
                                    const std::vector<DatasetTable>& surveyed, FileFormat files,
                                    const Notify& tell) {
  auto tables = surveyed;
  auto table = tables.begin();
  std::map<std::string, fs::path> raw;
  std::vector<DatasetTable> in_parquet;  // Staged files are the same in every format.
  for (const auto& resource : definition.created_resources) {
    if (std::holds_alternative<TableResource>(resource) ||
        std::holds_alternative<ExistingResource>(resource)) {
      if (!table->in_place()) *table = InFormat(*table, files, tell);
      ++table;
    } else if (const auto* staged = std::get_if<FilesResource>(&resource)) {
      if (staged->rows && files != FileFormat::kParquet) {
        if (in_parquet.empty())
          in_parquet = WithFiles(definition, surveyed, FileFormat::kParquet, tell);
        *table = TableNamed(in_parquet, staged->name, staged->where);
      } else if (staged->rows) {
        *table = StageWrittenFiles(*staged, table->columns, {tables.begin(), table},
                                   definition.time_zone, tell);
      } else if (const std::string& generator = staged->generator; !generator.empty()) {
        if (!raw.contains(generator))
          raw[generator] = PrepareRawFiles(generator, definition.scale.value(), tell);
        FilesResource found = *staged;
        found.folder = raw.at(generator);
        *table = StageFiles(found, tell);
      }
      ++table;
    } else if (const auto* generated = std::get_if<DatasetResource>(&resource)) {
      const auto request = RequestFor(*generated, definition.scale.value_or(1), files);
      for (auto& made : PrepareGenerated(request, tell)) {
        made.keys = table->keys;
        *table++ = std::move(made);
      }
    }
  }
  return tables;
}

}  // namespace

const DatasetTable& TableNamed(const std::vector<DatasetTable>& tables, const std::string& name,
                               const Location& where) {
  std::vector<std::string> names;
  for (const auto& table : tables) {
    if (PhysicalTableName(table.name) == PhysicalTableName(name)) return table;
    names.push_back(table.name);
  }
  throw BadInput("{}: {}", where.ToString(), UnknownName("table", name, names));
}

// The order in which the definition lists its tables makes no difference.
void SetIds(Dataset& dataset) {
  std::map<std::string, const DatasetTable*> by_name;
  for (const auto& table : dataset.tables) by_name[PhysicalTableName(table.name)] = &table;
  Hasher content;
  Hasher layout;
  for (const auto& [name, table] : by_name) {
    content.Field(name).Field(table->data_id);
    layout.Field(table->layout_id);
  }
  dataset.data_id = content.Hex();
  dataset.dataset_id = layout.Field(dataset.data_id).Field(ToString(dataset.format)).Hex();
}

std::vector<DatasetTable> DescribeTables(const BenchmarkDefinition& definition,
                                         const Notify& notify) {
  return Survey(definition, OrSilence(notify)).Run();
}

Dataset PrepareDataset(const BenchmarkDefinition& definition, FileFormat format,
                       const Notify& notify, const SettleExisting& settle) {
  const Notify tell = OrSilence(notify);
  // Every fault is found before minutes go into generating.
  Dataset dataset{.format = format, .tables = DescribeTables(definition, tell)};
  const FileFormat files = IsTableFormat(format) ? FileFormat::kParquet : format;
  std::vector<DatasetTable*> existing;
  for (auto& table : dataset.tables) {
    if (!table.pin) continue;
    existing.push_back(&table);
    if (!settle) table = CopyOfPinned(table, definition.time_zone, tell);
  }
  if (settle && !existing.empty()) settle(existing);
  dataset.tables = WithFiles(definition, dataset.tables, files, tell);
  if (files != format) {
    const auto staged = std::ranges::stable_partition(
        dataset.tables, [](const DatasetTable& one) { return !one.layout && !one.in_place(); });
    std::ranges::move(InTableFormat({dataset.tables.begin(), staged.begin()}, format, tell),
                      dataset.tables.begin());
  }
  SetIds(dataset);
  return dataset;
}

}  // namespace lakemark
