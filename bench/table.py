"""The table that every host's benchmark ends with."""

import statistics

# Nanoseconds a call, by kind.
Times = dict[str, float]


def show(conditions: str, ours: Times, peer: str, theirs: Times) -> None:
    print(f"\nNanoseconds a call on {conditions}")
    print(f"{'kind':<10}{'bindwright':>12}{peer:>12}{'times as fast':>16}")
    ratios = []
    for kind, time in theirs.items():
        if kind in ours:
            ratios.append(time / ours[kind])
            print(f"{kind:<10}{ours[kind]:>12.1f}{time:>12.1f}{ratios[-1]:>16.2f}")
        else:
            print(f"{kind:<10}{'not bound':>12}{time:>12.1f}")
    if ratios:
        print(f"{f'geometric mean of {len(ratios)}':<34}{statistics.geometric_mean(ratios):>16.2f}")
