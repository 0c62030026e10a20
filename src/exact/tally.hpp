#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "exact/outcome_index.hpp"
#include "exact/weight.hpp"

namespace ways::exact {

/// Adds up ways for outcomes that come one at a time, in any order.
template <class Weight>
class Tally {
public:
    /// `bits` bounds the size of the total.
    Tally(double bits, Budget& budget) : entry_bytes_(64 + bits / 8), budget_(budget) {}

    void add(Outcome outcome, const Weight& ways) {
        const std::uint64_t offset = distance(lowest_, outcome);
        if (offset < near_.size()) [[likely]] {
            near_[offset] += ways;
        } else {
            entry_for(outcome) += ways;
        }
    }

    Distribution finish() const {
        std::vector<Outcome> outcomes;
        Weight total = 0;
        each([&](Outcome outcome, const Weight& ways) {
            outcomes.push_back(outcome);
            total += ways;
        });
        if (outcomes.empty()) return {};
        const OutcomeIndex index([&](const auto& visit) { visit(outcomes); }, budget_);
        Draft draft = index.draft(limbs_of(count_of(total)), budget_);
        each([&](Outcome outcome, const Weight& ways) {
            write_weight(ways, draft.counts()[index.find(outcome)]);
        });
        return draft.finish();
    }

private:
    static constexpr std::size_t first_size = 32;
    static constexpr std::size_t most_near = 1 << 16;

    template <class Visit>
    void each(Visit visit) const {
        for (std::size_t offset = 0; offset < near_.size(); ++offset) {
            if (near_[offset] != 0) visit(stepped(lowest_, offset), near_[offset]);
        }
        for (const auto& [outcome, ways] : far_) visit(outcome, ways);
    }

    // Offsets wrap, so the window may lie across the ends of the range of outcomes.
    [[gnu::noinline]] Weight& entry_for(Outcome outcome) {
        if (near_.empty()) {
            lowest_ = stepped(outcome, -(first_size / 2));
            near_.resize(first_size);
        }
        // Once there are far outcomes the window stays, so that no outcome is in both.
        while (distance(lowest_, outcome) >= near_.size() && far_.empty() && near_.size() < most_near) {
            if (distance(lowest_, outcome) + most_near / 2 > most_near) break;
            const std::size_t margin = near_.size() / 2;
            near_.insert(near_.begin(), margin, Weight{0});
            near_.resize(near_.size() + margin);
            lowest_ = stepped(lowest_, -margin);
            budget_.require_memory(static_cast<double>(near_.size()) * entry_bytes_ / 4);
        }
        if (distance(lowest_, outcome) < near_.size()) return near_[distance(lowest_, outcome)];
        if (far_.size() >= far_leased_) {
            budget_.require_outcomes(static_cast<double>(far_.size()));
            far_leased_ = far_.size() + far_.size() / 4 + 16;
            lease_ = {};
            lease_ = budget_.lease(static_cast<double>(far_leased_) * entry_bytes_);
        }
        return far_[outcome];
    }

    Outcome lowest_ = 0;
    std::vector<Weight> near_;
    std::unordered_map<Outcome, Weight> far_;
    std::size_t far_leased_ = 0;
    double entry_bytes_;
    support::Lease lease_;
    Budget& budget_;
};

}  // namespace ways::exact
