#pragma once

#include "report/findings.h"
#include "report/phrases.h"

/// What a report says around its table, as plain text.
namespace lakemark {

/// What was run, and under which conditions.
Lines Heading(const Findings& findings);
/// Each failure, with the engine's own words.
Lines Problems(const Findings& findings);
/// All that qualifies the times.
Lines Notes(const Findings& findings);
/// Each breach of the gate that is not among the problems.
Lines BreachLines(const Findings& findings);

}  // namespace lakemark
