"""How many cores this process may use, and which one each worker is pinned to."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec


class Cpus(msgspec.Struct, frozen=True):
    allowed: tuple[int, ...] | None
    """None where the system has no affinity, as on macOS."""
    quota: float | None
    """The cgroup's limit, in cores."""

    @classmethod
    def detect(cls) -> "Cpus":
        get_affinity = getattr(os, "sched_getaffinity", None)
        return cls(tuple(sorted(get_affinity(0))) if get_affinity else None, cgroup_quota())

    @property
    def count(self) -> int:
        cores = len(self.allowed) if self.allowed else os.cpu_count() or 1
        return cores if self.quota is None else max(1, min(cores, int(self.quota)))

    @property
    def why_unpinned(self) -> str | None:
        if not self.allowed:
            return "this system has no CPU affinity"
        if self.quota is not None and self.quota < len(self.allowed):
            return "the cores are shared under a CPU quota, so the scheduler places workers better"
        return None

    def core(self, position: int) -> int | None:
        if self.why_unpinned or not self.allowed:
            return None
        return self.allowed[position % len(self.allowed)]


def pin(core: int) -> None:
    """Threads started later, such as the Kafka client's, inherit the pin."""
    if set_affinity := getattr(os, "sched_setaffinity", None):
        set_affinity(0, {core})


def cgroup_quota(
    root: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")
) -> float | None:
    """The tightest limit on this process's cgroup and those above it, in version 2 or 1."""
    groups = {Path()}
    with suppress(OSError):
        for line in membership.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                group = Path(path.lstrip("/"))
                groups |= {group, *group.parents}
    limits = []
    for group in groups:
        with suppress(OSError):
            limits.append((root / group / "cpu.max").read_text().split())
        with suppress(OSError):
            files = (root / "cpu" / group / f"cpu.cfs_{name}_us" for name in ("quota", "period"))
            limits.append([file.read_text().strip() for file in files])
    return min(
        (int(quota) / int(period) for quota, period in limits if quota.isdigit()), default=None
    )
