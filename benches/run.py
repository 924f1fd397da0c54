#!/usr/bin/env python3
"""Time rout beside its peers, as whole processes. docs/performance.md says what this needs."""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import page
import sparse
from timing import Job, measure, row, run_once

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


class Bench:
    def __init__(self, rout: Path, scratch: Path, released: Path | None) -> None:
        self.rout, self.scratch, self.released = rout, scratch, released

    def inputs(self, kind: str, count: int) -> Path:
        folder = self.scratch / f"{kind}-{count}"
        if not folder.exists():
            folder.mkdir()
            subprocess.run([sys.executable, HERE / "inputs.py", kind, str(count), folder], check=True)
        return folder

    def job(self, *args: str | Path, home: str = "none", one_core: bool = False, output: Path | None = None) -> Job:
        return Job([self.rout, *args, "--home", self.scratch / home], one_core, output)

    def with_released(self, job: Job) -> list[Job]:
        """The job, and the same by the released program if there is one."""
        return [job, *([replace(job, command=[self.released, *job.command[1:]])] if self.released else [])]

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
            # An earlier build cannot read the cards that a later one saves.
            run_once(self.with_released(self.simulating(games, "--save", folder))[-1])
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

    def compare_photographs(self) -> None:
        folder, pdf, small = self.inputs("photos", 36), self.scratch / "photos.pdf", self.scratch / "small-%s.jpg"
        job = self.job("print", "--all", "--cards", folder / "cards.csv", "--paper", "a4", "-o", pdf, output=pdf)
        scale = 'ls "$1"/*.jpg | xargs -P 2 -n 18 vipsthumbnail --size 744x -o "$2"'
        ours, peer = measure(5, job, Job(["sh", "-c", scale, "sh", folder, small]))
        row("36 photographs", ours, f"vipsthumbnail: {peer}", f"{peer.seconds / ours.seconds:.2f} times as fast")
        cold, again = page.print_twice(self.job("serve", "--cards", folder / "cards.csv"), folder / "cards.csv")
        times = f"{again * 1000:.0f} ms", f"cold: {cold * 1000:.0f} ms"
        row("the same on the page, after an edit", *times, f"{again / cold:.2f} times its time")

    def compare_crowded(self) -> None:
        """One deck's jobs with the starter set stored alone, and among 100,000 other cards."""
        data, log, others = HERE.parent / "data", self.scratch / "game.rout", self.inputs("cards", 100_000)
        text = (data / "logs/full-game.rout").read_text().replace("cards starter\n", "")
        log.write_text(re.sub(r"starter:(\w+)", rf'"{data}/decks/\1.deck"', text))
        run_once(self.job("catalog", "import", data / "cards", home="alone"))
        run_once(self.job("catalog", "import", data / "cards", others / "cards.csv", home="crowded"))
        deck, pdf = data / "decks/forge.deck", self.scratch / "deck.pdf"
        works: list[list[str | Path]] = [["deck", "check", deck], ["judge", log], ["print", deck, "-o", pdf]]
        for work in works:
            crowded, alone = measure(21, *(self.job(*work, home=home) for home in ("crowded", "alone")))
            ratio = f"{crowded.seconds / alone.seconds:.1f} times its time"
            row(f"{work[0]} among 100,000 cards", crowded, f"alone: {alone}", ratio)

    def report_page(self) -> None:
        folder = self.scratch / "typed"
        run_once(self.simulating(40, "--save", folder))
        serve = self.job("serve", "--decks", folder)
        logs = [log for log in sorted(folder.glob("*.rout")) if log.read_text().count("\nturn ") >= 60][:4]
        for work, times in [("a move in Play", page.play(serve)), ("a typed line", page.type_logs(serve, logs))]:
            median, slow = statistics.median(times) * 1000, statistics.quantiles(times, n=20)[-1] * 1000
            row(f"{work}, {len(times)} times", f"median {median:.0f} ms, 19 in 20 within {slow:.0f} ms", "", "")

    def report_sparse(self) -> None:
        """Whole games with each designer's set, as a player would write them."""
        for cards in sorted((HERE.parent / "tests/cases/text").glob("*.csv")):
            folder = self.scratch / f"sparse-{cards.stem}"
            logs = sparse.write_games(self.rout, cards, folder)
            verdicts = [sparse.judge(self.rout, log) for log in logs]
            quick = sum(verdict == "legal" and seconds <= 1 for verdict, seconds in verdicts)
            undecided = sum(verdict == "undecided" for verdict, _ in verdicts)
            median = statistics.median(seconds for _, seconds in verdicts) * 1000
            result = f"{quick} of {len(logs)} within a second, median {median:.0f} ms, {undecided} undecided"
            row(f"sparse games with set {cards.stem}", result, "", "")

    def report_balance(self) -> None:
        [cost] = measure(1, self.job("catalog", "balance", HERE.parent / "tests/cases/text/a.csv"))
        row("balance report on 70 cards", cost, "", "")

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
        peer, ours, *released = measure(11, Job(["pgn-extract", "-r", "-s", *pgn], True), *self.with_released(job))
        ours_rate = lines / ours.seconds / 1e6
        peer_rate = len(pgn) * int((games / "moves.txt").read_text()) / peer.seconds / 1e6
        cells = f"{ours_rate:.2f} million lines a second", f"pgn-extract: {peer_rate:.2f} million moves a second"
        row(f"judge {lines:,} lines on one core", *cells, f"{ours_rate / peer_rate:.2f} times its rate")
        for cost in released:
            row("the same", ours, f"released: {cost}", f"{cost.seconds / ours.seconds:.2f} times as fast")

    def compare_start(self) -> None:
        log = HERE.parent / "data/logs/full-game.rout"
        jobs = [self.job("search", "repair cost<=3"), self.job("deck", "check", DECKS[0]), self.job("judge", log)]
        *ours, peer = measure(101, *jobs, Job(["sqlite3", ":memory:", "select 1"]))
        for work, cost in zip(["search", "deck check", "judge"], ours, strict=True):
            times = f"{cost.seconds * 1000:.1f} ms", f"sqlite3: {peer.seconds * 1000:.1f} ms"
            row(f"{work} on the starter set", *times, f"{cost.seconds / peer.seconds:.1f} times its time")

    def report_simulation(self) -> None:
        for cores, one_core in [("one core", True), ("two cores", False)]:
            ours, *peer = measure(5, *self.with_released(self.simulating(4000, one_core=one_core)))
            rates = [f"{4000 / cost.seconds:,.0f} games a second" for cost in (ours, *peer)]
            beside = [f"released: {rates[1]}", f"{peer[0].seconds / ours.seconds:.2f} times as fast"] if peer else []
            row(f"simulate on {cores}", rates[0], *beside)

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
        "photos": Bench.compare_photographs,
        "catalogue": Bench.compare_catalogue,
        "crowded": Bench.compare_crowded,
        "judge": Bench.compare_judging,
        "start": Bench.compare_start,
        "simulate": Bench.report_simulation,
        "page": Bench.report_page,
        "sparse": Bench.report_sparse,
        "balance": Bench.report_balance,
        "growth": Bench.report_growth,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="run just this part")
    parser.add_argument("--rout", type=Path, help="time this program instead of a new release build")
    parser.add_argument("--released", type=Path, help="an earlier build, to play and judge beside")
    args = parser.parse_args()
    if args.rout is None:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=HERE.parent, check=True)
    rout = args.rout or Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent / "target")) / "release/rout"
    print("| work | rout | peer | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.only or parts:
            parts[name](Bench(rout.resolve(), Path(scratch), args.released and args.released.resolve()))


if __name__ == "__main__":
    main()
