#pragma once

#include <string>
#include <vector>

namespace lakemark {

/// What is shown and stored in place of a secret.
constexpr const char* kWithheld = "***";

/// For text whose secrets we were never told: hides what is written like a password.
std::string WithoutPasswords(std::string text);

/// Takes secrets out of text that came from an engine, before it is shown or stored.
class Redactor {
 public:
  /// If `secret` is a connection string, its password is hidden on its own too.
  void Add(const std::string& secret);
  std::string Redact(std::string text) const;

 private:
  std::vector<std::string> secrets_;  // Longest first, since one may hold another.
};

}  // namespace lakemark
