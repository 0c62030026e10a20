#pragma once

#include <string>

#include "support/budget.hpp"
#include "support/source.hpp"

namespace ways::cli {

/// While this lives, a run that has gone on for a moment shows its progress on stderr, if that is a terminal.
class ProgressLine {
public:
    /// Both must outlive this.
    ProgressLine(support::Budget& budget, const support::Source& source);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

private:
    void show(const support::Progress& progress);

    support::Budget& budget_;
    const support::Source& source_;
    bool shown_ = false;
};

}  // namespace ways::cli
