#include "report/escapes.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "report/text_table.h"

namespace lakemark {

std::string XmlText(std::string_view text) {
  constexpr std::string_view kReplacement = "\uFFFD";
  std::string safe;
  for (const char letter : text) {
    if (std::string_view("<>&\"'\n\r\t").find(letter) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(letter));
    } else if (static_cast<unsigned char>(letter) < ' ') {
      safe += kReplacement;
    } else {
      safe += letter;
    }
  }
  return ReplaceAll(ReplaceAll(safe, "\xEF\xBF\xBE", kReplacement), "\xEF\xBF\xBF", kReplacement);
}

std::string MarkdownText(std::string_view text) {
  // Hosts find addresses and mentions after all escapes are undone, but not across a word joiner.
  constexpr std::string_view kJoiner = "&#8288;";
  const std::string line(Trim(Printable(text)));
  std::string safe;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    const bool may_begin_list =
        line.find_first_not_of("0123456789") == at &&
        (at + 1 == line.size() || line[at + 1] == ' ' || line[at + 1] == '-');
    if (std::string_view("<>&|").find(letter) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(letter));
    } else if (std::string_view("\\`*_[]~$#").find(letter) != std::string_view::npos ||
               (may_begin_list &&
                std::string_view("-+.)").find(letter) != std::string_view::npos)) {
      safe += {'\\', letter};
    } else {
      safe += letter;
    }
    const std::string_view so_far = std::string_view(line).substr(0, at + 1);
    if (letter == '@' || letter == '#' || so_far.ends_with(":/") || so_far.ends_with("www"))
      safe += kJoiner;
  }
  return safe;
}

}  // namespace lakemark
