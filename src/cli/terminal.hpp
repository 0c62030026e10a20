#pragma once

#include <cstddef>
#include <string_view>

#include "cli/command.hpp"
#include "support/source.hpp"

namespace ways::cli {

constexpr std::string_view erase_line = "\r\x1b[K";
constexpr std::string_view out_of_memory = "ways: error: the machine has too little memory for this\n";

/// Whether this is a terminal that understands escape sequences.
bool is_screen(int descriptor);

bool wants_colour(int descriptor);

/// The terminal's width, or else COLUMNS, or else 80.
std::size_t columns_of(int descriptor);

/// `ways: error: message` on stderr, and the hint if there is one.
void show_error(std::string_view message, std::string_view hint = {});

void show_warning(const support::Source& source, const support::Diagnostic& warning);

Status status_of(const support::Error& error);

/// Shows the error in its place, and returns the exit status that it calls for.
Status show_failure(const support::Source& source, const support::Error& error);

}  // namespace ways::cli
