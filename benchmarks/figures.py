"""What a section measured."""

from collections.abc import Mapping

import msgspec

from benchmarks.timing import RUNS, Contender, medians

ROUND_TRIP = "msgspec decode and encode"
DECODE = "msgspec decode"


class Figure(msgspec.Struct, frozen=True, omit_defaults=True):
    work: str
    cost: float
    against: str = ""
    """A peer or a floor."""
    against_cost: float | None = None
    unit: str = "µs"
    least_speed: float | None = None
    """A target, as a multiple of the other's speed."""
    most_cost: float | None = None
    """A target, as a multiple of the other's cost, or in `unit` when there is no other."""
    note: str = ""
    is_speed: bool = False
    """Shown as a multiple of the other's speed, although it has no such target."""

    @property
    def relative_cost(self) -> float:
        return self.cost / (self.against_cost or 1)

    @property
    def is_met(self) -> bool | None:
        """None without a target."""
        if self.least_speed is not None:
            return 1 / self.relative_cost >= self.least_speed
        return None if self.most_cost is None else self.relative_cost <= self.most_cost


class Report(msgspec.Struct, frozen=True):
    figures: list[Figure]
    conditions: str
    """The date, the machine and its load."""


def rounded(number: float) -> str:
    """To three digits, without an exponent."""
    return f"{float(f'{number:.3g}'):,.10g}"


def beside_floor(
    contenders: Mapping[str, Contender], floor_name: str, floor: Contender, runs: int = RUNS
) -> list[Figure]:
    costs = medians({**contenders, floor_name: floor}, runs)
    return [Figure(name, costs[name].cpu, floor_name, costs[floor_name].cpu) for name in contenders]
