#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>

#include "exact/count.hpp"
#include "support/budget.hpp"

namespace ways::exact {

using support::Budget;

/// Ascending outcomes, the ways of each (never zero), and their total. Immutable, and cheap to copy.
///
/// The total bounds every count, so all counts share its width and sit in one flat array.
class Distribution {
public:
    /// The empty die: no outcomes, and a total of 0.
    Distribution() = default;

    static Distribution certain(Outcome outcome);
    /// Each of `lowest` to `highest` in one way.
    static Distribution uniform(Outcome lowest, Outcome highest, Budget& budget);
    /// A face that is listed twice has two ways.
    static Distribution of_faces(std::span<const Outcome> faces, Budget& budget);
    /// Outcomes with no ways are left out.
    static Distribution of_ways(const std::map<Outcome, Count>& ways, Budget& budget);

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    std::span<const Outcome> outcomes() const {
        return {reinterpret_cast<const Outcome*>(words_.get()), size_};
    }
    Outcome outcome(std::size_t index) const { return outcomes()[index]; }
    Outcome min() const { return outcomes().front(); }
    Outcome max() const { return outcomes().back(); }

    /// The ways to make `outcome`; 0 if there are none.
    Count ways(Outcome outcome) const;
    Count ways_at(std::size_t index) const { return to_count(limbs_at(index)); }
    Count total() const { return to_count(total_limbs()); }

    /// Limbs in each count.
    std::size_t width() const { return width_; }
    Limbs limbs_at(std::size_t index) const { return {counts() + index * width_, width_}; }
    Limbs all_limbs() const { return {counts(), size_ * width_}; }
    Limbs total_limbs() const { return limbs_at(size_); }
    std::size_t bytes() const { return (size_ + (size_ + 1) * width_) * sizeof(Limb); }

    /// Whether all outcomes have the same ways.
    bool is_flat() const;
    /// Whether each outcome has one way.
    bool is_unweighted() const { return width_ == 1 && total_limbs()[0] == size_; }
    std::size_t hash() const;

    /// The same outcomes in the same ways. See `same_odds` for equal fractions.
    friend bool operator==(const Distribution& a, const Distribution& b);

private:
    friend class Draft;

    const Limb* counts() const { return words_.get() + size_; }

    std::shared_ptr<const Limb[]> words_;  // NOLINT(*-avoid-c-arrays): outcomes, then counts, then the total
    std::size_t size_ = 0;
    std::size_t width_ = 0;
};

/// Whether each outcome has the same chance in both.
bool same_odds(const Distribution& a, const Distribution& b);

/// The same odds with the least total.
Distribution in_lowest_terms(const Distribution& die, Budget& budget);

/// In lowest terms if the total is past 128 bits. Small totals stay natural (36 for two d6), and large ones
/// do not snowball.
inline Distribution trimmed_total(Distribution die, Budget& budget) {
    return die.width() > 2 ? in_lowest_terms(die, budget) : std::move(die);
}

}  // namespace ways::exact
