#pragma once

#include <cstdint>
#include <memory>

#include "exact/distribution.hpp"
#include "exact/rows.hpp"

namespace ways::exact {

/// A distribution that is being written: room for its outcomes, and counts that start at zero.
class Draft {
public:
    /// The counts must come to `total`.
    Draft(std::size_t size, Limbs total, Budget& budget);

    Outcome* outcomes() const { return reinterpret_cast<Outcome*>(words_.get()); }
    Rows counts() const { return {words_.get() + size_, size_, width_}; }

    /// Makes the outcomes `lowest`, `lowest + stride`, …
    void space_outcomes(Outcome lowest, std::uint64_t stride) const;

    /// Drops the outcomes that got no ways.
    Distribution finish();

private:
    std::shared_ptr<Limb[]> words_;  // NOLINT(*-avoid-c-arrays): laid out as in Distribution
    std::size_t size_;
    std::size_t width_;
    Budget& budget_;
};

/// Throws unless a table of so many outcomes, with a total of so many bits, is within the limits. Call it
/// before working out a total that may be huge.
void require_table(double outcomes, double bits, const Budget& budget);

/// The greatest step that leads from the lowest outcome to all others; 0 if there are no others.
std::uint64_t stride_of(const Distribution& die);

/// The number of multisets of `size` things of `kinds` kinds, roughly; infinite past the range of a float.
double multisets(double kinds, double size);

}  // namespace ways::exact
