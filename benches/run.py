#!/usr/bin/env python3
"""Time rout beside its peers, as whole processes. docs/performance.md says what this needs."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
FONTS = "/usr/share/fonts/truetype/dejavu"
DECKS = ["starter:forge", "starter:gale"]
SQLITE_IMPORT = [
    "create table cards (name, kind, faction, cost int, damage int, speed int, energy int, tier, text)",
    ".import --csv --skip 1 {csv} cards",
    "create virtual table words using fts5(name, text, content=cards, tokenize=porter)",
    "insert into words (words) values ('rebuild')",
]
SQLITE_SEARCH = (
    "select cards.* from words join cards on cards.rowid = words.rowid"
    " where words match 'shield attack' and cost <= 3 order by rank limit 20"
)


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


class Bench:
    def __init__(self, rout: Path, scratch: Path) -> None:
        self.rout, self.scratch = rout, scratch

    def inputs(self, kind: str, count: int) -> Path:
        folder = self.scratch / f"{kind}-{count}"
        if not folder.exists():
            folder.mkdir()
            subprocess.run([sys.executable, HERE / "inputs.py", kind, str(count), folder], check=True)
        return folder

    def job(self, *args: str | Path, home: str = "none", one_core: bool = False, output: Path | None = None) -> Job:
        return Job([self.rout, *args, "--home", self.scratch / home], one_core, output)

    def printing(self, count: int, *options: str) -> Job:
        cards, pdf = self.inputs("cards", count) / "cards.csv", self.scratch / f"rout{''.join(options)}.pdf"
        return self.job("print", "--all", "--cards", cards, "--paper", "a4", "-o", pdf, *options, output=pdf)

    def importing(self, count: int) -> Job:
        cards, home = self.inputs("cards", count) / "cards.csv", f"home-{count}"
        return self.job("catalog", "import", cards, home=home, output=self.scratch / home)

    def searching(self, count: int) -> Job:
        return self.job("search", "shield attack cost<=3", "--limit", "20", home=f"home-{count}")

    def simulating(self, games: int, *options: str | Path, one_core: bool = False) -> Job:
        return self.job("deck", "simulate", *DECKS, "--games", str(games), "--seed", "1", *options, one_core=one_core)

    def judging(self, games: int) -> tuple[Job, int]:
        """The job, and how many lines of play it judges: headers, comments and blank lines are not counted."""
        folder, lines = self.scratch / f"logs-{games}", 0
        if not folder.exists():
            run_once(self.simulating(games, "--save", folder))
        for log in folder.glob("*.rout"):
            play = log.read_text().partition("\nturn ")[2].splitlines()
            lines += sum(line.strip()[:1] not in ("", "#") for line in play)
        return self.job("judge", folder, one_core=True), lines

    def compare_printing(self) -> None:
        cards = f"cards={self.inputs('cards', 1000) / 'cards.json'}"
        options = ["--ignore-system-fonts", "--font-path", FONTS, "--root", "/", "--input", cards]
        typst = Job(["typst", "compile", *options, HERE / "cards.typ", self.scratch / "typst.pdf"])
        plain, with_art, peer = measure(11, self.printing(1000, "--no-art"), self.printing(1000), typst)
        for work, cost, pdf in [("no art", plain, "rout--no-art.pdf"), ("generated art", with_art, "rout.pdf")]:
            size = (self.scratch / pdf).stat().st_size / 1e6
            ratio = f"{peer.seconds / cost.seconds:.1f} times as fast"
            row(f"1,000 cards to PDF, {work}", f"{cost}, file {size:.2f} MB", f"Typst: {peer}", ratio)

    def compare_catalogue(self) -> None:
        database, cards = self.scratch / "cards.db", self.inputs("cards", 100_000) / "cards.csv"
        peer_import = Job(["sqlite3", database, *(step.format(csv=cards) for step in SQLITE_IMPORT)], output=database)
        ours, peer = measure(5, self.importing(100_000), peer_import)
        row("import 100,000 cards", ours, f"sqlite3: {peer}", f"{ours.seconds / peer.seconds:.2f} times its time")
        ours, peer = measure(31, self.searching(100_000), Job(["sqlite3", database, SQLITE_SEARCH]))
        row("search 100,000 cards", ours, f"sqlite3: {peer}", f"{peer.seconds / ours.seconds:.1f} times as fast")

    def compare_judging(self) -> None:
        (job, lines), games = self.judging(3000), self.inputs("chess", 300)
        # Making games is slow, and pgn-extract checks a repeated one afresh.
        pgn: list[str | Path] = [games / "games.pgn"] * 10
        ours, peer = measure(11, job, Job(["pgn-extract", "-r", "-s", *pgn], one_core=True))
        ours_rate = lines / ours.seconds / 1e6
        peer_rate = len(pgn) * int((games / "moves.txt").read_text()) / peer.seconds / 1e6
        cells = f"{ours_rate:.2f} million lines a second", f"pgn-extract: {peer_rate:.2f} million moves a second"
        row(f"judge {lines:,} lines on one core", *cells, f"{ours_rate / peer_rate:.2f} times its rate")

    def compare_start(self) -> None:
        log = HERE.parent / "data/logs/full-game.rout"
        jobs = [self.job("search", "repair cost<=3"), self.job("deck", "check", DECKS[0]), self.job("judge", log)]
        *ours, peer = measure(101, *jobs, Job(["sqlite3", ":memory:", "select 1"]))
        for work, cost in zip(["search", "deck check", "judge"], ours, strict=True):
            times = f"{cost.seconds * 1000:.1f} ms", f"sqlite3: {peer.seconds * 1000:.1f} ms"
            row(f"{work} on the starter set", *times, f"{cost.seconds / peer.seconds:.1f} times its time")

    def report_simulation(self) -> None:
        costs = measure(3, self.simulating(4000, one_core=True), self.simulating(4000))
        for cores, cost in zip(["one core", "two cores"], costs, strict=True):
            row(f"simulate on {cores}", f"{4000 / cost.seconds:,.0f} games a second", "", "")

    def report_growth(self) -> None:
        print("\n| work | as above | ten times as much | time | memory |\n|---|---|---|---|---|")
        works: list[tuple[str, int, Callable[[int], Job]]] = [
            ("print, no art", 1000, lambda count: self.printing(count, "--no-art")),
            ("print, generated art", 1000, self.printing),
            ("import", 100_000, self.importing),
            ("search", 100_000, self.searching),
            ("judge", 3000, lambda games: self.judging(games)[0]),
            ("simulate", 4000, self.simulating),
        ]
        for work, size, job in works:
            small, large = measure(1 if work in ("import", "simulate") else 3, job(size), job(size * 10))
            row(work, small, large, f"×{large.seconds / small.seconds:.1f}", f"×{large.mib / small.mib:.1f}")


def main() -> None:
    parts = {
        "print": Bench.compare_printing,
        "catalogue": Bench.compare_catalogue,
        "judge": Bench.compare_judging,
        "start": Bench.compare_start,
        "simulate": Bench.report_simulation,
        "growth": Bench.report_growth,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="run just this part")
    parser.add_argument("--rout", type=Path, help="time this program instead of a new release build")
    args = parser.parse_args()
    if args.rout is None:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=HERE.parent, check=True)
    rout = args.rout or Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent / "target")) / "release/rout"
    print("| work | rout | peer | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.only or parts:
            parts[name](Bench(rout.resolve(), Path(scratch)))


if __name__ == "__main__":
    main()
