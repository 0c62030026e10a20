// A beam search. Joining two connectors ties their pieces together, and the left one is pushed right until
// they meet, with all that it is tied to or runs into. If that moves the other piece too, they can never
// meet.
#include "funciton/repair/search.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace ways::funciton::lining {
namespace {

// A large band keeps fewer layouts, so that a beam holds about this many numbers.
constexpr std::size_t numbers_in_a_beam = 2'000'000;
constexpr std::size_t widest_beam = 256;
constexpr std::size_t narrowest_beam = 4;
// Layouts with more unforced ends than the best are kept apart, or those with fewer would crowd them out.
constexpr int beams = 3;
// A seam with many loose ends has too many matchings to try them all.
constexpr std::size_t tries_for_a_seam = 20'000;

bool ranks_before(const Layout& a, const Layout& b) {
    return a.rank() < b.rank();
}

/// For each number of unforced ends, a heap with the worst layout on top.
class Beams {
public:
    explicit Beams(std::size_t size) : size_(size) {}

    bool would_keep(const Layout& layout) const {
        const auto heap = heaps_.find(layout.unforced);
        return heap == heaps_.end() || heap->second.size() < size_ ||
               ranks_before(layout, heap->second.front());
    }

    void keep(const Layout& layout) {
        std::vector<Layout>& heap = heaps_[layout.unforced];
        if (heap.size() == size_) {
            std::ranges::pop_heap(heap, ranks_before);
            heap.back() = layout;
        } else {
            heap.push_back(layout);
        }
        std::ranges::push_heap(heap, ranks_before);
    }

    std::vector<Layout> take() {
        std::vector<Layout> layouts;
        for (auto& [unforced, heap] : heaps_) {
            if (unforced >= heaps_.begin()->first + beams) break;
            std::ranges::sort_heap(heap, ranks_before);
            std::ranges::move(heap, std::back_inserter(layouts));
        }
        return layouts;
    }

private:
    std::size_t size_;
    std::map<int, std::vector<Layout>> heaps_;
};

/// Tries the ways to carry one layout across one seam, and leaves the layout as it was.
class Matcher {
public:
    Matcher(const Band& band, const Seam& seam, Layout& layout, Beams& kept, support::Budget& budget)
        : band_(band), seam_(seam), layout_(layout), kept_(kept), budget_(budget) {}

    void run(int unforced) {
        const int surplus = static_cast<int>(seam_.above.size()) - static_cast<int>(seam_.below.size());
        tries_left_ = tries_for_a_seam + seam_.above.size() + seam_.below.size();
        layout_.unforced += unforced;
        match({0, 0, std::max(surplus, 0) + unforced, std::max(-surplus, 0) + unforced, false});
        layout_.unforced -= unforced;
    }

private:
    struct Cursor {
        std::size_t above = 0;
        std::size_t below = 0;
        int loose_above = 0;  ///< Still to be chosen.
        int loose_below = 0;
        bool after_loose_below = false;  ///< Neighbouring loose ends are chosen in one order only.
    };

    struct Move {
        std::uint32_t piece = 0;
        int column = 0;
    };

    void match(Cursor at) {
        if (tries_left_ == 0 || !kept_.would_keep(layout_)) return;
        --tries_left_;
        budget_.spend(50);
        const std::size_t above_left = seam_.above.size() - at.above;
        const std::size_t below_left = seam_.below.size() - at.below;
        if (above_left + below_left == 0) {
            budget_.spend(layout_.columns.size() + layout_.mates.size());
            kept_.keep(layout_);
            return;
        }
        budget_.deeper([&] {
            if (std::cmp_greater(above_left, at.loose_above)) join_and_go_on(at);
            if (at.loose_above > 0 && above_left > 0 && !at.after_loose_below &&
                band_.connectors[seam_.above[at.above]].may_be_loose)
                match({at.above + 1, at.below, at.loose_above - 1, at.loose_below, false});
            if (at.loose_below > 0 && below_left > 0 && band_.connectors[seam_.below[at.below]].may_be_loose)
                match({at.above, at.below + 1, at.loose_above, at.loose_below - 1, true});
        });
    }

    void join_and_go_on(Cursor at) {
        const std::uint32_t upper = seam_.above[at.above];
        const std::uint32_t lower = seam_.below[at.below];
        if (band_.connectors[upper].line != band_.connectors[lower].line) return;
        const std::size_t mark = trail_.size();
        const int width = layout_.width;
        const std::int64_t spread = layout_.spread;
        if (column_of(upper) < column_of(lower) ? push_to_meet(upper, lower) : push_to_meet(lower, upper)) {
            layout_.mates[upper] = lower;
            layout_.mates[lower] = upper;
            match({at.above + 1, at.below + 1, at.loose_above, at.loose_below, false});
            layout_.mates[upper] = layout_.mates[lower] = loose;
        }
        for (; trail_.size() > mark; trail_.pop_back())
            layout_.columns[trail_.back().piece] = trail_.back().column;
        layout_.width = width;
        layout_.spread = spread;
    }

    int column_of(std::uint32_t connector) const {
        return layout_.columns[band_.connectors[connector].piece] + band_.connectors[connector].offset;
    }

    Move bringing(std::uint32_t connector, std::uint32_t to) const {
        return {band_.connectors[connector].piece, column_of(to) - band_.connectors[connector].offset};
    }

    // The longest push goes first, as in Dijkstra's algorithm, so that no piece moves twice.
    bool push_to_meet(std::uint32_t moving, std::uint32_t fixed) {
        const auto ask = [&](Move move) {
            if (move.column <= layout_.columns[move.piece]) return;
            pushes_.emplace_back(move.column - layout_.columns[move.piece], move.piece, move.column);
            std::ranges::push_heap(pushes_);
        };
        pushes_.clear();
        ask(bringing(moving, fixed));
        while (!pushes_.empty()) {
            std::ranges::pop_heap(pushes_);
            const auto [distance, id, column] = pushes_.back();
            pushes_.pop_back();
            if (column <= layout_.columns[id]) continue;
            if (id == band_.connectors[fixed].piece) return false;
            budget_.spend(50);
            const Piece& piece = band_.pieces[id];
            trail_.push_back({id, layout_.columns[id]});
            layout_.columns[id] = column;
            layout_.spread += distance;
            layout_.width = std::max(layout_.width, column + piece.length);
            if (!piece.ends_row) ask({id + 1, column + piece.length + 1});
            for (const std::uint32_t connector : piece.connectors) {
                if (layout_.mates[connector] != loose) ask(bringing(layout_.mates[connector], connector));
            }
        }
        return true;
    }

    const Band& band_;
    const Seam& seam_;
    Layout& layout_;
    Beams& kept_;
    support::Budget& budget_;
    std::size_t tries_left_ = 0;
    std::vector<Move> trail_;  ///< Where pieces were, to put them back.
    std::vector<std::tuple<int, std::uint32_t, int>> pushes_;
};

Layout packed_left(const Band& band) {
    Layout layout;
    layout.mates.assign(band.connectors.size(), loose);
    layout.columns.reserve(band.pieces.size());
    int column = 0;
    for (const Piece& piece : band.pieces) {
        layout.columns.push_back(column);
        layout.width = std::max(layout.width, column + piece.length);
        column = piece.ends_row ? 0 : column + piece.length + 1;
    }
    return layout;
}

}  // namespace

Found find_layouts(const Band& band, bool unforced, support::Budget& budget) {
    const std::size_t numbers = band.pieces.size() + band.connectors.size() + 1;
    const std::size_t size = std::clamp(numbers_in_a_beam / numbers, narrowest_beam, widest_beam);
    Found found;
    found.lease =
        budget.lease(static_cast<double>(numbers * sizeof(int) * size) * (unforced ? 2 * beams + 1 : 2));
    found.layouts.push_back(packed_left(band));
    for (; found.stuck_at < band.seams.size(); ++found.stuck_at) {
        Beams kept(size);
        for (Layout& layout : found.layouts) {
            Matcher matcher(band, band.seams[found.stuck_at], layout, kept, budget);
            matcher.run(0);
            if (unforced) matcher.run(1);
        }
        found.layouts = kept.take();
        if (found.layouts.empty()) break;
    }
    return found;
}

}  // namespace ways::funciton::lining
