"""The straight line of highest gain through some points, found exactly.

Any line can be slid until it meets a point, with no row changing sides. So it is enough to turn a
line about each point in turn. Its sides change only as it passes another point, and a running
total then scores all of its positions at once.
"""

from __future__ import annotations

import numpy as np

from ...tables.table import Bools, Floats
from ..criteria import Criterion

SAME_ANGLE = 1e-11  # points this near to one line are on it
MOST_TIES_MEASURED = 1_000


def best_line(
    points: Floats, tallies: Floats, criterion: Criterion
) -> tuple[float, float, float] | None:
    """a, b and t of a·x + b·y ≤ t. `points` is x and y, and `tallies[k, i]` is row i's."""
    points, row_at = np.unique(points, axis=1, return_inverse=True)
    if points.shape[1] < 2:
        return None
    tallies = np.array([np.bincount(row_at.ravel(), tally) for tally in tallies])
    # In a unit square an angle, and a distance, mean the same whatever the attributes' units.
    spans = np.where(np.ptp(points, axis=1) > 0, np.ptp(points, axis=1), 1.0)
    unit = (points - points.min(axis=1, keepdims=True)) / spans[:, None]
    left, normal = _widest(unit, *_best_turns(unit, tallies, criterion))
    return _shortened(points, left, normal / spans, spans)


def _best_turns(unit: Floats, tallies: Floats, criterion: Criterion) -> tuple[Floats, Bools]:
    """The lines that tie for the highest gain: the normal of each, and which points are left."""
    n, whole = unit.shape[1], tallies.sum(axis=1)
    others = np.array([np.delete(np.arange(n), pivot) for pivot in range(n)])
    dx, dy = unit[:, others] - unit[:, :, None]
    angles = np.arctan2(dy, dx) % (2 * np.pi)
    is_above = angles < np.pi  # left of the line before it has begun to turn
    angles = np.where(is_above, angles, angles - np.pi)
    order = angles.argsort(axis=1)
    angles, is_above, others = (np.take_along_axis(x, order, 1) for x in (angles, is_above, others))
    following = np.hstack([angles[:, 1:], angles[:, :1] + np.pi])
    # As the line passes a point, that one changes sides. The pivot itself may go to either.
    tallies = np.vstack([tallies, np.ones(n)])  # the last line counts the points
    passed = tallies[:, others]
    at_first = (passed * is_above).sum(axis=2, keepdims=True)
    left = at_first + (passed * (1 - 2 * is_above)).cumsum(axis=2)
    left = np.stack([left, left + tallies[:, :, None]], axis=1)
    parts = (following - angles >= SAME_ANGLE) & (left[-1] > 0) & (left[-1] < n)
    left, gains = left[:-1, parts], np.full(parts.shape, -np.inf)
    gains[parts] = criterion.gain(np.array([left, whole[:, None] - left]), whole[:, None])
    tied = np.argwhere(gains >= gains.max() - criterion.tolerance(whole))
    roomiest = np.argsort((angles - following)[tied[:, 1], tied[:, 2]], kind="stable")
    with_pivot, pivot, turn = tied[roomiest[:MOST_TIES_MEASURED]].T
    middle = (angles + following)[pivot, turn] / 2
    normals = np.array([np.sin(middle), -np.cos(middle)]).T
    along = normals @ unit
    lefts = along < along[np.arange(len(pivot)), pivot][:, None]
    lefts[np.arange(len(pivot)), pivot] = with_pivot
    return normals, lefts


def _gaps(along: Floats, left: Bools) -> Floats:
    """How far the nearest right point lies beyond the nearest left one, in each direction."""
    nearest_right = np.where(left, np.inf, along).min(axis=-1)
    return np.asarray(nearest_right - np.where(left, along, -np.inf).max(axis=-1))


def _widest(unit: Floats, normals: Floats, lefts: Bools) -> tuple[Bools, Floats]:
    """The parting with the most room between its sides, and the direction that has it."""
    best = int(_gaps(normals @ unit, lefts).argmax())
    angle = np.arctan2(normals[best, 1], normals[best, 0])
    for reach in (1.5, 0.05, 0.002):
        angles = angle + reach * np.arange(-30, 31) / 30
        normals = np.array([np.cos(angles), np.sin(angles)]).T
        angle = angles[_gaps(normals @ unit, lefts[best]).argmax()]
    return lefts[best], np.array([np.cos(angle), np.sin(angle)])


def _shortened(
    points: Floats, left: Bools, normal: Floats, spans: Floats
) -> tuple[float, float, float]:
    """The weightier coefficient is 1. The other, and the cut, get as few digits as leave room."""
    lead = int(np.abs(normal * spans).argmax())
    left, normal = left if normal[lead] > 0 else ~left, normal / normal[lead]
    room = _gaps(normal @ points, left)
    tried = (np.array([_rounded(c, digits) for c in normal]) for digits in range(1, 18))
    shortest_first = (np.eye(2)[lead], *tried, normal)
    short = next(c for c in shortest_first if _gaps(c @ points, left) >= min(room, room / 2))
    low, high = (short @ points)[left].max(), (short @ points)[~left].min()
    middle = low / 2 + high / 2
    cuts = (0.0, *(_rounded(middle, digits) for digits in range(1, 18)))
    cut = next((t for t in cuts if abs(t - middle) <= (high - low) / 4), middle)
    return float(short[0]) + 0.0, float(short[1]) + 0.0, float(cut)


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
