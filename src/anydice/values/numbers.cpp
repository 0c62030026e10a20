#include "anydice/values/numbers.hpp"

namespace ways::anydice {

Outcome raise(Outcome base, Outcome exponent) {
    if (base == 0 && exponent < 0) throw support::program_error("0 cannot be raised to a negative power");
    if (base == 1 || exponent == 0) return 1;
    if (base == -1) return exponent % 2 == 0 ? 1 : -1;
    if (base == 0 || exponent < 0) return 0;
    Outcome result = base;
    while (--exponent > 0) result = exact::checked_multiply(result, base);
    return result;
}

Outcome digit_count(Outcome number) {
    Outcome digits = 1;
    while ((number /= 10) != 0) ++digits;
    return digits;
}

Outcome digit_at(Outcome position, Outcome number, bool highest_first) {
    const Outcome digits = digit_count(number);
    if (position < 1 || position > digits) return 0;
    for (Outcome below = highest_first ? digits - position : position - 1; below > 0; --below) number /= 10;
    return number % 10;
}

}  // namespace ways::anydice
