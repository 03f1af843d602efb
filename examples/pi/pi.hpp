#pragma once

#include <string>

namespace pi {

/// Pi as "3.14159...", cut off after 10,000 decimals.
std::string digits();

} // namespace pi
