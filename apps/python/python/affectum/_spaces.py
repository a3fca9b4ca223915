"""From Gymnasium's spaces, or from bounds, to the axes of a discretizer."""

import math
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import Space, spaces

from affectum._errors import Error

BINS = 10
# With two bins each, more measurements than these would have more cells than there can be states.
MOST_AXES = 32


class Axis(NamedTuple):
    """The range of one measurement, in equal bins."""

    low: float
    high: float
    bins: int
    category: bool


def actions(space: Space[Any]) -> range:
    """The actions of an environment."""
    if not isinstance(space, spaces.Discrete):
        raise Error(f"the action space is a {type(space).__name__}, but must be Discrete: {space}")
    return range(int(space.start), int(space.start) + int(space.n))


def axes(
    space: Space[Any] | None,
    bounds: Sequence[tuple[float, float] | None] | None,
    bins: int | Sequence[int] | None,
) -> list[Axis]:
    """An axis for each number of an observation. `bounds` and `bins` are for those of a box."""
    if space is not None:
        found = _axes(space)
    else:
        found = [Axis(-math.inf, math.inf, 0, False)] * (0 if bounds is None else len(bounds))
    boxed = [index for index, axis in enumerate(found) if not axis.category]
    if not boxed and (bounds is not None or bins is not None):
        raise Error("bins and bounds have no effect without a Box, or bounds, to cut into bins")

    edges = [None] * len(boxed) if bounds is None else bounds
    bins = BINS if bins is None else bins
    counts: Any = bins if np.iterable(bins) else [bins] * len(boxed)
    for name, given in (("bounds", edges), ("bins", counts)):
        if len(given) != len(boxed):
            raise Error(f"{name} must have an entry for each of {len(boxed)} numbers, not {given}")
    for index, edge, count in zip(boxed, edges, counts, strict=True):
        low, high = found[index][:2] if edge is None else edge
        # Some environments write the largest float32 for no bound at all.
        if not max(abs(low), abs(high)) < 1e38:
            raise Error(
                f"number {index + 1} of the observation has no finite range, so it cannot be cut "
                "into bins; give bounds=[(low, high), ...], with None for each range that may stay"
            )
        found[index] = Axis(float(low), float(high), positive("bins", count), False)
    return found


def positive(name: str, count: Any) -> int:
    """`count`, if it is a whole number above 0."""
    if not hasattr(count, "__index__") or not 0 < count < 2**32:
        raise Error(f"{name} must be a whole number above 0, not {count!r}")
    return operator.index(count)


def _axes(space: Space[Any]) -> list[Axis]:
    if isinstance(space, spaces.Tuple):
        return [axis for part in space.spaces for axis in _axes(part)]
    name = type(space).__name__
    advice = "give a discretizer, or a routine, a method state(observation) of your own"
    if (size := math.prod(space.shape or ())) > MOST_AXES:
        raise Error(f"the observation space is a {name} of {size} numbers, too many; {advice}")
    if isinstance(space, spaces.Box):
        edges = zip(space.low.ravel().tolist(), space.high.ravel().tolist(), strict=True)
        return [Axis(low, high, 0, False) for low, high in edges]
    if isinstance(space, spaces.Discrete):
        return [_category(space.start, space.n)]
    if isinstance(space, spaces.MultiDiscrete):
        return list(map(_category, space.start.flat, space.nvec.flat))
    if isinstance(space, spaces.MultiBinary):
        return [_category(0, 2)] * size
    raise Error(
        f"the observation space is a {name}, but must be Discrete, Box, MultiDiscrete, "
        f"MultiBinary or a Tuple of those; or {advice}"
    )


def _category(start: Any, count: Any) -> Axis:
    return Axis(int(start), int(start) + int(count), int(count), True)
