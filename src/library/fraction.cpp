#include "library/values.hpp"
#include "report/rounding.hpp"

namespace ways {

struct Fraction::State {
    exact::Count numerator = 0;
    exact::Count denominator = 1;

    exact::Ratio reduced() const { return exact::ratio_of(numerator, denominator); }
};

Fraction library::public_fraction(exact::Count numerator, exact::Count denominator) {
    return Fraction(
        std::make_shared<Fraction::State>(Fraction::State{std::move(numerator), std::move(denominator)}));
}

Fraction library::public_fraction(const exact::Ratio& ratio) {
    return public_fraction(ratio.get_num(), ratio.get_den());
}

Fraction::Fraction() = default;

const Fraction::State& Fraction::state() const {
    static const State zero;
    return state_ ? *state_ : zero;
}

std::string Fraction::numerator() const {
    return state().reduced().get_num().get_str();
}

std::string Fraction::denominator() const {
    return state().reduced().get_den().get_str();
}

std::string Fraction::text() const {
    return state().reduced().get_str();
}

double Fraction::to_double() const {
    return report::nearest_double(state().numerator, state().denominator);
}

bool Fraction::operator==(const Fraction& other) const {
    return state().numerator * other.state().denominator == other.state().numerator * state().denominator;
}

}  // namespace ways
