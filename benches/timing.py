"""Timing whole processes, and showing the figures."""

import os
import shutil
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Job:
    command: list[str | Path]
    one_core: bool = False
    # Removed before each run, so that each starts from nothing.
    output: Path | None = None


@dataclass(frozen=True)
class Cost:
    seconds: float
    mib: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.1f} ms, {self.mib:.0f} MiB"


def run_once(job: Job) -> Cost:
    if job.output:
        shutil.rmtree(job.output) if job.output.is_dir() else job.output.unlink(missing_ok=True)
    program, cores = shutil.which(job.command[0]), os.sched_getaffinity(0)
    if program is None:
        sys.exit(f"{job.command[0]} is not installed")
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    os.sched_setaffinity(0, sorted(cores)[: 1 if job.one_core else 2])
    began = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(program, tuple(job.command), os.environ, file_actions=quiet), 0)
    seconds = time.perf_counter() - began
    os.sched_setaffinity(0, cores)
    if status:
        sys.exit(f"this failed: {' '.join(map(str, job.command))}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def measure(runs: int, *jobs: Job) -> list[Cost]:
    """The median time and greatest memory of each job. They take turns, so that noise falls on all."""
    rounds = [[run_once(job) for job in jobs] for _ in range(runs)]
    return [
        Cost(statistics.median(cost.seconds for cost in costs), max(cost.mib for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
