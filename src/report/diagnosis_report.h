#pragma once

#include <string>

#include "analysis/diagnosis.h"
#include "base/json.h"

namespace lakemark {

/// The answer in a sentence or two.
std::string Conclusion(const Diagnosis& diagnosis);
/// Where a slowdown lies, and what changed with it.
std::string Explanation(const Slowdown& slowdown);

std::string TerminalReport(const Diagnosis& diagnosis);
Json JsonReport(const Diagnosis& diagnosis);

}  // namespace lakemark
