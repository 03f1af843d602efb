#include "pi.hpp"

#include <cstdint>
#include <vector>

namespace pi {
namespace {

constexpr std::size_t DECIMALS = 10'000, LIMB_DIGITS = 8;
constexpr std::int64_t BASE = 100'000'000;
// The whole part, the decimals, and two limbs to absorb the error of each division.
constexpr std::size_t LIMBS = 1 + DECIMALS / LIMB_DIGITS + 2;

// A fixed-point number, most significant limb first.
using Number = std::vector<std::int64_t>;

// Returns whether anything is left.
bool divide(Number &number, std::int64_t divisor) {
    std::int64_t rest = 0;
    bool nonzero = false;
    for (std::int64_t &limb : number) {
        rest = rest * BASE + limb;
        limb = rest / divisor;
        rest %= divisor;
        nonzero |= limb != 0;
    }
    return nonzero;
}

// Adds factor * arctan(1 / x) by its Taylor series. The limbs have room to carry later.
void add_arctan(Number &sum, std::int64_t factor, std::int64_t x) {
    Number power(LIMBS);
    power[0] = x;
    for (std::int64_t n = 1; divide(power, x * x); n += 2, factor = -factor) {
        Number term = power;
        divide(term, n);
        for (std::size_t i = 0; i < LIMBS; i++) sum[i] += factor * term[i];
    }
}

void carry(Number &number) {
    for (std::size_t i = LIMBS - 1; i > 0; i--) {
        std::int64_t limb = (number[i] % BASE + BASE) % BASE;
        number[i - 1] += (number[i] - limb) / BASE;
        number[i] = limb;
    }
}

} // namespace

std::string digits() {
    // Machin's formula.
    Number sum(LIMBS);
    add_arctan(sum, 16, 5);
    add_arctan(sum, -4, 239);
    carry(sum);

    std::string text = std::to_string(sum[0]) + ".";
    for (std::size_t i = 1; i <= DECIMALS / LIMB_DIGITS; i++) {
        // Adding the base keeps the leading zeros.
        text += std::to_string(BASE + sum[i]).substr(1);
    }
    return text;
}

} // namespace pi
