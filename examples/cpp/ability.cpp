#include <iostream>
#include <ways/ways.hpp>

int main() {
    const ways::Distribution score = ways::run("output [highest 3 of 4d6]")[0];
    std::cout << "an 18: " << score.probability(18).text() << '\n';
    std::cout << "15 or more: " << score.at_least(15).to_double() << '\n';
    std::cout << "rolled: " << ways::roll("4d6kh3", /*seed=*/1).total << '\n';
}
