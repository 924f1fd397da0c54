"""Bots' games with a designer's cards, written as a player would write them."""

import csv
import json
import re
import subprocess
import time
from pathlib import Path

GAMES = 40
SEED = 100


def lines_of(log: str) -> list[str]:
    """A log's lines without its hands, draws, payments, triggers and `#` numbers."""
    lines = [re.sub(r" (paying|gaining|draw) .*|#\d+", "", line) for line in log.splitlines()]
    return [line for line in lines if not re.match(r"\s*(hand |manage$|(\w+: )?(trigger|decline) |$)", line)]


def write_games(rout: Path, cards: Path, folder: Path) -> list[Path]:
    """Fills a deck for each faction, and has bots play them. The sets have no banners, so none is asked for."""
    folder.mkdir()
    house = folder / "house.toml"
    house.write_text("faction_deck = 0\n")

    def run(*args: str | Path) -> None:
        subprocess.run([rout, "deck", *args, "--cards", cards, "--house", house], check=True, capture_output=True)

    with cards.open() as rows:
        decks = {row["faction"]: folder / f"{row['faction']}.deck" for row in csv.DictReader(rows)}
    for faction, deck in decks.items():
        deck.touch()
        run("fill", deck, "--faction", faction)
    run("simulate", *decks.values(), "--games", str(GAMES), "--seed", str(SEED), "--save", folder)
    logs = sorted(folder.glob("*.rout"))
    for log in logs:
        log.write_text("\n".join(lines_of(log.read_text())))
    return logs


def judge(rout: Path, log: Path) -> tuple[str, float]:
    """The verdict, and the seconds that it took."""
    began = time.perf_counter()
    ruling = subprocess.run([rout, "judge", log, "--ignore-unread", "--json"], capture_output=True, check=False)
    verdict: str = json.loads(ruling.stdout)["verdict"]
    if verdict not in ("legal", "undecided"):
        raise RuntimeError(f"{log} is {verdict}")
    return verdict, time.perf_counter() - began
