#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "base/json.h"

namespace lakemark {

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline Json OrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

/// An array of what `convert` makes of each item.
Json JsonArray(const auto& items, const auto& convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

}  // namespace lakemark
