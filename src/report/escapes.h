#pragma once

#include <string>
#include <string_view>

/// Users' and engines' text, made to stay text.
namespace lakemark {

/// For XML and HTML, between tags or within quotes. What XML cannot hold becomes U+FFFD.
std::string XmlText(std::string_view text);

/// On one line. It neither formats, nor links, nor mentions anyone.
std::string MarkdownText(std::string_view text);

}  // namespace lakemark
