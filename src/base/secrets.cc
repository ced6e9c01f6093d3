#include "base/secrets.h"

#include <algorithm>
#include <ranges>

#include "base/pattern.h"
#include "base/strings.h"

namespace lakemark {
namespace {

constexpr const char* kPassword =
    "://[^:/@]*:(.+)@|(password|pwd|token|secret) *= *('([^']*)'|([^&;' ][^&; ]*))";

std::string PercentDecoded(std::string text) {
  const auto escapes = FindAll("%([0-9a-f]{2})", text);
  for (const auto& escape : std::views::reverse(escapes)) {
    text.replace(escape.begin, 3, 1, static_cast<char>(std::stoi(escape.groups[1], nullptr, 16)));
  }
  return text;
}

}  // namespace

std::string WithoutPasswords(std::string text) {
  const auto matches = FindAll(kPassword, text);
  for (const auto& match : std::views::reverse(matches))
    text.replace(match.begin, match.end - match.begin, kWithheld);
  return text;
}

void Redactor::Add(const std::string& secret) {
  secrets_.push_back(secret);
  for (const auto& match : FindAll(kPassword, secret)) {
    const std::string password = match.groups[1] + match.groups[4] + match.groups[5];
    secrets_.push_back(password);
    secrets_.push_back(PercentDecoded(password));
    // A client cuts a password at a bare @ or /, and quotes the parts as a host or a port.
    for (const auto& part : FindAll("[^@/:?]{4,}", password)) secrets_.push_back(part.groups[0]);
  }
  std::ranges::sort(secrets_, std::greater{}, &std::string::size);
}

std::string Redactor::Redact(std::string text) const {
  for (const auto& secret : secrets_) text = ReplaceAll(text, secret, kWithheld);
  return text;
}

}  // namespace lakemark
