"""Timing side by side, and the table of results."""

import time
from collections.abc import Callable

ROUNDS = 7
SECONDS_PER_TURN = 0.1
# Long enough for the other side's worker threads to stop spinning.
SETTLING_SECONDS = 0.02


def best_times(*calls: Callable[[], object]) -> list[float]:
    """The calls take turns, so that a noisy spell hits them all. Each keeps its best time, in seconds."""
    best = [float("inf")] * len(calls)
    for _ in range(ROUNDS):
        for index, call in enumerate(calls):
            time.sleep(SETTLING_SECONDS)
            turn_end = time.perf_counter() + SECONDS_PER_TURN
            while (start := time.perf_counter()) < turn_end:
                call()
                best[index] = min(best[index], time.perf_counter() - start)
    return best


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.0f} us" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def row(name: str, detail: str, ratio: float, target: float, at_most: bool) -> None:
    verdict = "ok" if (ratio <= target if at_most else ratio >= target) else "MISSED"
    bound = "at most" if at_most else "at least"
    print(f"  {name:<44}{detail:<26}{ratio:>7.3g}x   {bound} {target:g}x: {verdict}", flush=True)


def slowdown(name: str, ours: float, theirs: float, at_most: float) -> None:
    row(name, f"{duration(ours)} / {duration(theirs)}", ours / theirs, at_most, at_most=True)


def speedup(name: str, ours: float, theirs: float, at_least: float) -> None:
    row(name, f"{duration(theirs)} / {duration(ours)}", theirs / ours, at_least, at_most=False)
