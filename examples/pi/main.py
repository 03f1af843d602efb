"""Prints both ends of pi, as the C++ library computes it."""

import pi

digits = pi.digits()
print(f"pi to {len(digits) - 2:,} decimals: {digits[:32]}...{digits[-10:]}")
