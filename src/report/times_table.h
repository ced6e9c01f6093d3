#pragma once

#include "report/findings.h"
#include "report/text_table.h"

namespace lakemark {

/// A row for each query and a column for each run. With `in_full`, ratios have their intervals and
/// verdicts beside them.
TextTable TimesTable(const Findings& findings, bool in_full);

/// How to read that table.
std::string Legend(const Findings& findings, bool in_full);

}  // namespace lakemark
