#include "api/context.h"
#include "base/adbc.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/rows.h"
#include "base/scratch.h"
#include "benchmark/rows.h"
#include "codegen/engine.h"

namespace lakemark {
namespace {

class HeldRows final : public ResultRows {
 public:
  explicit HeldRows(RowReader rows) : columns_(rows.names()) {
    while (rows.Next()) {
      auto& row = rows_.emplace_back();
      for (const Value& value : rows.row()) row.push_back(ToDatum(value));
    }
  }

  std::vector<std::string> columns() const override { return columns_; }
  std::size_t size() const override { return rows_.size(); }
  std::vector<Datum> operator[](std::size_t row) const override { return rows_.at(row); }

 private:
  static Datum ToDatum(const Value& value) {
    return std::visit(
        [&]<typename T>(const T& held) -> Datum {
          if constexpr (std::is_same_v<T, Null>) {
            return {};
          } else if constexpr (std::is_arithmetic_v<T>) {
            return held;
          } else {
            return ToText(value);
          }
        },
        value);
  }

  std::vector<std::string> columns_;
  std::vector<std::vector<Datum>> rows_;
};

class DriverConnection final : public DatabaseConnection {
 public:
  DriverConnection(const Database& database, std::string dialect,
                   DriverOptions statement_options = {})
      : connection_(database, std::move(statement_options)), dialect_(std::move(dialect)) {}

  // Drivers work as their rows are read, so a statement has not run until then.
  void Execute(const std::string& sql) override {
    rows_.reset();
    rows_ = std::make_shared<HeldRows>(RowReader(connection_.Query(sql)));
  }

  std::shared_ptr<const ResultRows> FetchAll() override {
    if (!rows_) throw Failure("there are no rows to fetch: no statement has succeeded");
    return rows_;
  }

  std::string dialect() const override { return dialect_; }

 private:
  Connection connection_;
  std::string dialect_;
  std::shared_ptr<const ResultRows> rows_;
};

}  // namespace

std::shared_ptr<const ResultRows> Select(DatabaseConnection& connection, const std::string& sql) {
  connection.Execute(sql);
  return connection.FetchAll();
}

std::string InText(const Datum& datum) {
  return std::visit(
      []<typename T>(const T& held) -> std::string {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return "NULL";
        } else {
          return fmt::to_string(held);
        }
      },
      datum);
}

std::unique_ptr<DatabaseConnection> Connect(const std::string& engine,
                                            const std::string& database) {
  if (engine == "duckdb") {
    return std::make_unique<DriverConnection>(
        OpenEmbeddedDuckDb(
            {{"path", database.empty() ? ":memory:" : database}, {"disabled_optimizers", ""}}),
        engine);
  }
  if (engine != "sqlite" && engine != "postgres")
    throw BadInput("{}; an EngineAdapter runs the others",
                   UnknownName("engine", engine, {"duckdb", "sqlite", "postgres"}));
  if (engine == "postgres" && database.empty())
    throw BadInput("postgres needs the URI of your server");
  const AdbcDriver driver = LoadEngine(BuiltInEngineFile(engine)).adbc.value();
  DriverOptions for_statements;
  for (const auto& [key, value] : driver.statement_options)
    for_statements.emplace_back(key, value.text);
  // The driver would wrap every statement in COPY, which takes only queries.
  for (const auto& [key, value] : driver.extension_options)
    for_statements.emplace_back(key, value.text);
  return std::make_unique<DriverConnection>(
      Database({{"driver", DriversFolder() / driver.driver},
                {"uri", database.empty() ? ":memory:" : database}}),
      engine, for_statements);
}

std::shared_ptr<const ResultRows> RowsOfArrow(const std::string& stream) {
  const ScratchFolder scratch;
  WriteAtomically(scratch.path() / "rows.arrows", stream);
  return std::make_shared<HeldRows>(RowReader(OpenBatches(scratch.path() / "rows.arrows")));
}

}  // namespace lakemark
