#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lakemark {

/// Columns for a terminal, two blanks apart, with a header.
class TextTable {
 public:
  enum class Align { kLeft, kRight };

  void AddColumn(std::string_view title, Align align = Align::kLeft);
  /// Missing cells are blank.
  void AddRow(std::vector<std::string> cells);
  std::string ToString() const;

  const std::vector<Align>& aligns() const { return aligns_; }
  /// The titles first.
  const std::vector<std::vector<std::string>>& rows() const { return rows_; }

 private:
  std::vector<Align> aligns_;
  std::vector<std::vector<std::string>> rows_{1};
};

/// Text from data or an engine, on one line and without anything that a terminal would obey.
std::string Printable(std::string_view text);

}  // namespace lakemark
