// A user's text, made to stay text in each format. Every function takes valid UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace ways::report {

/// A JSON string, quotes included, that is also safe on a terminal and inside an HTML script.
std::string json_string(std::string_view text);

/// A CSV field. Text that a spreadsheet would take for a formula gets a leading apostrophe.
std::string csv_field(std::string_view text);

/// Text for an XML or HTML element or quoted attribute. Characters that XML forbids become U+FFFD.
std::string xml_text(std::string_view text);

}  // namespace ways::report
