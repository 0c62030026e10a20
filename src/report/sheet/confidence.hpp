// Ranges from the normal approximation.
#pragma once

#include "exact/count.hpp"

namespace ways::report {

/// The square root of a ratio that is not negative, to more digits than a double holds.
exact::Ratio close_root(const exact::Ratio& square);

struct Interval {
    exact::Ratio low;  ///< Never below 0, as no win or rate is.
    exact::Ratio high;
};

class Confidence {
public:
    /// `level` is between 0 and 1.
    explicit Confidence(exact::Ratio level);

    const exact::Ratio& level() const { return level_; }

    /// A normal variable is within so many deviations of its mean with that chance.
    const exact::Ratio& z() const { return z_; }

    /// Around `centre`, for the mean of `trials` draws that each have this variance.
    Interval around(const exact::Ratio& centre, const exact::Ratio& variance,
                    const exact::Count& trials) const;

private:
    exact::Ratio level_;
    exact::Ratio z_;
};

}  // namespace ways::report
