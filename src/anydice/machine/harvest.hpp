#pragma once

#include <unordered_map>

#include "anydice/values/approximation.hpp"
#include "anydice/values/coercions.hpp"
#include "exact/mixture.hpp"
#include "exact/tally.hpp"

namespace ways::anydice {

/// The results of an expanding call, each with its ways.
template <class Weight>
class Harvest {
public:
    /// `bits` bounds the size of all the ways together.
    Harvest(double bits, const Context& context) : numbers_(bits, context.budget), context_(context) {}

    void add(const Value& result, const Weight& ways) {
        if (result.is_number()) [[likely]] {
            numbers_.add(result.number(), ways);
        } else if (result.is_sequence()) {
            numbers_.add(total_of(result), ways);
        } else {
            if (!result.is_empty_die()) add_dice(result, ways);
            if (context_.approximation != nullptr)
                context_.approximation->results.note(result, exact::count_of(ways));
        }
    }

    exact::Mixture finish() {
        pour();
        mixture_.add_outcomes(numbers_.finish(), context_.budget);
        return std::move(mixture_);
    }

private:
    // The machine remembers what it makes of dice, so most results are the very dice of an earlier one.
    void add_dice(const Value& dice, const Weight& ways) {
        const auto [entry, is_new] = dice_.try_emplace(&dice.dice(), dice, ways);
        if (!is_new) {
            entry->second.second += ways;
            return;
        }
        held_bytes_ += sum_of(dice, context_).bytes() + entry_bytes;
        if (held_bytes_ > most_held_bytes) pour();
    }

    void pour() {
        for (const auto& [address, entry] : dice_) {
            mixture_.add(sum_of(entry.first, context_), exact::count_of(entry.second), context_.budget);
        }
        dice_.clear();
        held_bytes_ = 0;
    }

    static constexpr std::size_t entry_bytes = 200;
    static constexpr std::size_t most_held_bytes = std::size_t{16} << 20;

    exact::Tally<Weight> numbers_;
    std::unordered_map<const Dice*, std::pair<Value, Weight>> dice_;
    std::size_t held_bytes_ = 0;
    exact::Mixture mixture_;
    const Context& context_;
};

}  // namespace ways::anydice
