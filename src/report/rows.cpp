#include "report/rows.hpp"

#include <algorithm>
#include <vector>

#include "report/chances.hpp"
#include "support/threads.hpp"

namespace ways::report {
namespace {

// A task is about this many limbs, or 160 kB of digits: some tenths of a millisecond, well above the cost of
// starting a thread.
constexpr std::size_t limbs_in_task = 8192;
// What the rest of a row costs, in limbs.
constexpr std::size_t limbs_for_row = 3;
// Several to each thread even out the load; the cap bounds the text that waits to be written.
constexpr std::size_t tasks_for_thread = 8;
constexpr std::size_t most_tasks_at_once = 128;

}  // namespace

void write_rows(Stream& out, const exact::Distribution& die, const Style& style, const RowMaker& make_row) {
    const std::size_t rows_in_task = limbs_in_task / (die.width() + limbs_for_row) + 1;
    unsigned threads = 1;
    if (die.size() > rows_in_task) threads = style.threads > 0 ? style.threads : support::available_threads();
    const std::size_t tasks_at_once = std::min(threads * tasks_for_thread, most_tasks_at_once);

    Chances ahead(die, style.view);
    std::vector<Chances> starts;
    std::vector<std::string> texts;
    for (std::size_t first = 0, next = 0; first < die.size(); first = next) {
        starts.clear();
        while (next < die.size() && starts.size() < tasks_at_once) {
            starts.push_back(ahead);
            for (std::size_t n = 0; n < rows_in_task && next < die.size(); ++n, ++next) ahead.next();
        }
        texts.resize(starts.size());
        support::run_tasks(threads, starts.size(), [&](unsigned /*worker*/, std::size_t task) {
            // Neighbours in these vectors share cache lines, so work on them elsewhere.
            Chances chances = std::move(starts[task]);
            std::string text = std::move(texts[task]);
            text.clear();
            const std::size_t begin = first + task * rows_in_task;
            const std::size_t end = std::min(begin + rows_in_task, die.size());
            for (std::size_t index = begin; index < end; ++index) make_row(text, index, chances.next());
            texts[task] = std::move(text);
        });
        for (const std::string& text : texts) out << text;
    }
}

}  // namespace ways::report
