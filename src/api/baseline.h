#pragma once

#include <string>

#include "api/context.h"
#include "report/findings.h"

namespace lakemark {

/// Before a run: throws bad input if `label` is malformed, or if no run has it and the new one will
/// not be the first.
void RequireBaselineLabel(const std::string& label,
                          const std::map<std::string, std::string>& own_labels, const Store& store);

/// Sets each run of `findings` against the newest comparable one that has the options' `baseline`.
void AddBaselines(const RunOptions& options, const Criteria& criteria, const Store& store,
                  Findings& findings);

}  // namespace lakemark
