#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace ways::anydice {

/// Seeded choices among pieces of text.
class TextGenerator {
protected:
    explicit TextGenerator(std::uint64_t seed) : random_(seed) {}

    int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
    bool chance(int one_in) { return between(1, one_in) == 1; }
    std::string pick(const std::string& letters) { return letters.substr(random_() % letters.size(), 1); }
    std::string one_of(const std::vector<std::string>& texts) { return texts[random_() % texts.size()]; }

    // Braces fix the order in which the parts are drawn.
    static std::string join(const std::vector<std::string>& parts) {
        std::string text;
        for (const std::string& part : parts) text += part;
        return text;
    }

    std::string comparison() { return one_of({" = ", " != ", " < ", " > ", " <= ", " >= "}); }

private:
    std::mt19937_64 random_;
};

}  // namespace ways::anydice
