#include "report/csv.hpp"

#include "report/chances.hpp"
#include "report/escaping.hpp"
#include "report/numerals.hpp"
#include "report/rounding.hpp"
#include "report/rows.hpp"

namespace ways::report {
namespace {

void write_outcomes(Stream& out, Outputs outputs, const Style& style) {
    out << "output,";
    out << (style.view == View::at_least ? "at_least" : style.view == View::at_most ? "at_most" : "value");
    out << ",ways,total,probability\n";
    for (const Output& output : outputs) {
        const exact::Distribution& die = output.distribution;
        if (die.empty()) continue;
        const std::string name = csv_field(output.name) + ',';
        const std::string total = ',' + die.total().get_str() + ',';
        write_rows(out, die, style, [&](std::string& text, std::size_t index, exact::Limbs shown) {
            append_integer(text += name, die.outcome(index));
            append_count(text += ',', shown);
            append_double(text += total, nearest_double(shown, die.total_limbs()));
            text += '\n';
        });
    }
}

void write_summary(Stream& out, Outputs outputs) {
    out << "output,mean,sd,min,max\n";
    for (const Output& output : outputs) {
        const exact::Distribution& die = output.distribution;
        std::string row = csv_field(output.name);
        if (die.empty()) {
            row += ",,,,";
        } else {
            const Summary summary = summarise(exact::moments(die));
            append_double(row += ',', summary.mean);
            append_double(row += ',', summary.deviation);
            append_integer(row += ',', die.min());
            append_integer(row += ',', die.max());
        }
        out << row << '\n';
    }
}

void write_transposed(Stream& out, Outputs outputs) {
    out << "value";
    for (const Output& output : outputs) out << ',' << csv_field(output.name);
    out << '\n';
    for (SideBySide outcomes(outputs); outcomes.advance();) {
        std::string row = std::to_string(outcomes.outcome());
        for (std::size_t index = 0; index < outputs.size(); ++index) {
            const exact::Limbs ways = outcomes.ways(index);
            append_double(row += ',',
                          ways.empty() ? 0 : nearest_double(ways, outputs[index].distribution.total_limbs()));
        }
        out << row << '\n';
    }
}

}  // namespace

void write_csv(Stream& out, Outputs outputs, const Style& style) {
    if (style.view == View::summary) return write_summary(out, outputs);
    if (style.view == View::transposed) return write_transposed(out, outputs);
    write_outcomes(out, outputs, style);
}

}  // namespace ways::report
