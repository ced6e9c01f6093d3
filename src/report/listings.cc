#include "report/listings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/interrupt.h"
#include "base/strings.h"
#include "report/text_table.h"

namespace lakemark {
namespace {

// Each page is aligned by itself, and has its own header.
constexpr std::size_t kRowsPerPage = 10'000;

bool IsNumber(const Value& value) {
  return std::holds_alternative<std::int64_t>(value) || std::holds_alternative<double>(value) ||
         std::holds_alternative<float>(value) || std::holds_alternative<Decimal>(value);
}

// Writes nothing for an empty page, unless it is the first. False when the rows have run out.
bool WritePage(RowReader& rows, bool first, std::ostream& out) {
  std::vector<std::vector<std::string>> page;
  std::vector<bool> numeric(rows.names().size());
  while (page.size() < kRowsPerPage && rows.Next()) {
    auto& cells = page.emplace_back();
    for (const auto& value : rows.row()) {
      if (IsNumber(value)) numeric[cells.size()] = true;
      cells.push_back(ToText(value));
    }
  }
  const bool full = page.size() == kRowsPerPage;
  TextTable table;
  for (std::size_t at = 0; at < numeric.size(); ++at) {
    table.AddColumn(rows.names()[at],
                    numeric[at] ? TextTable::Align::kRight : TextTable::Align::kLeft);
  }
  if (page.empty() && !first) return false;
  for (auto& cells : page) table.AddRow(std::move(cells));
  out << table.ToString();
  return full;
}

std::vector<std::string> JsonKeys(const std::vector<std::string>& names) {
  std::set<std::string> taken;
  std::vector<std::string> keys;
  for (const auto& name : names) {
    std::string key = name;
    for (int copy = 2; !taken.insert(key).second; ++copy) key = fmt::format("{}_{}", name, copy);
    keys.push_back(ToJsonText(std::string_view(key)));
  }
  return keys;
}

}  // namespace

std::string TerminalRunList(const std::vector<RunRecord>& runs) {
  if (runs.empty()) return "No runs yet. Try `lakemark run tpch`.\n";
  TextTable table;
  for (const char* title : {"run", "benchmark", "scale", "engine", "version", "status", "labels"}) {
    table.AddColumn(title);
  }
  for (const auto& run : runs) {
    std::vector<std::string> labels;
    for (const auto& [key, value] : run.labels) labels.push_back(key + "=" + value);
    table.AddRow({run.run_id, run.benchmark, run.scale ? PlainNumber(*run.scale) : "",
                  run.engine_label, run.engine_version,
                  run.status + (run.unequal.empty() ? "" : " (unequal)") +
                      (run.origin.empty() ? "" : " (unverified, from " + run.origin + ")"),
                  Join(labels, " ")});
  }
  return table.ToString();
}

void WriteTerminalRows(RowReader& rows, std::ostream& out) {
  for (bool first = true; WritePage(rows, first, out); first = false) ThrowIfInterrupted();
}

std::int64_t WriteJsonRows(RowReader& rows, std::ostream& out) {
  const auto keys = JsonKeys(rows.names());
  std::int64_t count = 0;
  for (; rows.Next(); ++count) {
    ThrowIfInterrupted();
    out << (count > 0 ? ",\n  {" : "[\n  {");
    for (std::size_t at = 0; at < keys.size(); ++at) {
      out << (at > 0 ? ", " : "") << keys[at] << ": " << ToJsonText(rows.row()[at]);
    }
    out << '}';
  }
  out << (count > 0 ? "\n]\n" : "[]\n");
  return count;
}

}  // namespace lakemark
