#pragma once

#include <string>
#include <vector>

#include "telemetry/store.h"

namespace lakemark {

/// Someone has seen a shift, and wants no more alerts about it.
struct Acknowledgement {
  std::string track_id;
  std::string first_point;  ///< The id of the first run at the new level, or its index in a file.
  std::string direction;    ///< slower or faster.
  std::vector<std::string> queries;
  std::string note;
};

std::vector<Acknowledgement> ReadAcknowledgements(const Store& store);
void AddAcknowledgement(const Store& store, const Acknowledgement& acknowledgement);

}  // namespace lakemark
