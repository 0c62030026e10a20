// What the kernels that keep some dice of a pool have in common. They go down the faces, and measure a sum by
// how many strides it falls short of the greatest.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "exact/draft.hpp"

namespace ways::exact {

/// The sums that kept dice can make: `highest`, `highest - stride`, and so on.
struct SumScale {
    Outcome highest = 0;
    std::uint64_t stride = 1;
    std::uint64_t last = 0;  ///< The greatest shortfall.
    Count total;
};

/// Ways by shortfall, in rows.
class DenseSums {
public:
    DenseSums(std::uint64_t last, const SumScale& scale, Budget& budget)
        : buffer_(last + 1, limbs_of(scale.total).size(), budget) {}

    void add(std::uint64_t shortfall, const Count& ways, Budget& budget);
    void add(const DenseSums& other, std::uint64_t shift, const Count& factor, Budget& budget);
    const Rows& rows() const { return buffer_.rows(); }
    Distribution finish(const SumScale& scale, Budget& budget) const;

private:
    RowBuffer buffer_;
    std::size_t used_ = 0;
};

/// The same, for faces that lie far apart.
class SparseSums {
public:
    SparseSums(std::uint64_t /*last*/, const SumScale& scale, Budget& /*budget*/)
        : entry_bytes_(80 + 8 * static_cast<double>(limbs_of(scale.total).size())) {}

    void add(std::uint64_t shortfall, const Count& ways, Budget& budget);
    void add(const SparseSums& other, std::uint64_t shift, const Count& factor, Budget& budget);
    Distribution finish(const SumScale& scale, Budget& budget) const;

private:
    std::map<std::uint64_t, Count> ways_;
    double entry_bytes_;
    support::Lease lease_;
};

/// Whether `dice` kept dice of so many `faces` leave most sums on the scale unmade.
bool has_sparse_sums(std::uint64_t last, std::size_t faces, std::size_t dice);

/// Element i: the ways for `others + i` dice to show one face or a group of other faces, with no more than
/// `others` of them in the group. The last i is `steps`.
std::vector<Count> ways_with_few_others(std::uint64_t others, const Count& face_ways, const Count& other_ways,
                                        std::size_t steps, Budget& budget);

}  // namespace ways::exact
