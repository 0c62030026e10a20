// Options that mean the same in every subcommand that has them. What they fill in must outlive `parse`.
#pragma once

#include "cli/command.hpp"
#include "report/report.hpp"
#include "support/limits.hpp"

namespace ways::cli {

/// --format, --view and --exact.
void add_report_options(Syntax& syntax, report::Style& style);

void add_threads_option(Syntax& syntax, unsigned& threads);

/// --timeout and each --max-….
void add_limit_options(Syntax& syntax, support::Limits& limits);

}  // namespace ways::cli
