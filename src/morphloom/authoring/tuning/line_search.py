"""Maximises a step function, such as an accuracy, along one direction at a time."""

import random
from collections.abc import Callable, Mapping, Sequence

from morphloom.archive.manifest import MAX_MAGNITUDE
from morphloom.progress import Progress

Direction = Mapping[str, float]
STEPS = [sign * size for size in (0.25, 0.5, 1, 2, 4, 8, 16, 32) for sign in (1, -1)]
MAX_ROUNDS = 8
# What a move must gain for each unit of its length, so that a stray word cannot drag a number far.
RESISTANCE = 0.1
NEVER_NEGATIVE = ("scale", "min_length")


def maximize(
    objective: Callable[[Mapping[str, float]], float],
    start: Mapping[str, float],
    directions: Sequence[Direction],
    seed: int,
) -> dict[str, float]:
    """Takes the best step in each direction, round after round, until a round gains nothing."""
    point, best, shuffler = dict(start), objective(start), random.Random(seed)
    with Progress("Tuning", MAX_ROUNDS * len(directions), unit="step") as progress:
        for _ in range(MAX_ROUNDS):
            reached = best
            for direction in shuffler.sample(directions, len(directions)):
                origin, worthwhile = point, best
                for step in STEPS:
                    if trial := _moved(origin, direction, step):
                        value = objective(trial)
                        if (net := value - RESISTANCE * min(abs(step), 8)) > worthwhile:
                            point, best, worthwhile = trial, value, net
                progress.advance()
            if best == reached:
                break
    return point


def _moved(point: Mapping[str, float], direction: Direction, step: float) -> dict[str, float] | None:
    """None if the step leaves the numbers' range."""
    moved = dict(point)
    for key, unit in direction.items():
        value = round(point[key] + step * unit, 3)
        is_whole = isinstance(point[key], int)
        if abs(value) > MAX_MAGNITUDE or (is_whole and value % 1) or (value < 0 and key.endswith(NEVER_NEGATIVE)):
            return None
        moved[key] = int(value) if is_whole else value
    return moved
