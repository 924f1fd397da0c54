"""Seeded inputs for the benchmark: `inputs.py cards N DIR` or `inputs.py chess N DIR`.

It runs as a process of its own, since a child's peak memory is never reported below its parent's.
"""

import csv
import json
import random
import sys
from pathlib import Path

import chess
import chess.pgn

WORDS = (
    "when this card enters play deal two damage to target unit then draw a gain one energy for each ally you "
    "control opponent discards until end of turn speed shield attack destroy return hand may pay cost if reveal "
    "top deck"
)
FIRST = ["Iron", "Swift", "Hollow", "Ember", "Frost", "Storm", "Silent", "Gilded", "Feral", "Ashen"]
SECOND = ["Warden", "Lancer", "Drone", "Oracle", "Raider", "Golem", "Courier", "Sentry", "Reaver", "Herald"]


def write_cards(count: int, folder: Path) -> None:
    """Write cards.csv, for rout and SQLite, and cards.json, for Typst."""
    rng, words = random.Random(1), WORDS.split()
    cards = [
        {
            "name": f"{rng.choice(FIRST)} {rng.choice(SECOND)} {n + 1}",
            "kind": rng.choice(["unit", "unit", "building"]),
            "faction": rng.choice(["North", "South", "East", "West"]),
            **{pip: rng.randint(1, 9) for pip in ("cost", "damage", "speed", "energy")},
            "tier": f"{rng.choice(['green', 'cyan', 'yellow', 'magenta'])} {rng.randint(1, 3)}",
            "text": " ".join(rng.choices(words, k=rng.randint(23, 27))).capitalize() + ".",
        }
        for n in range(count)
    ]
    (folder / "cards.json").write_text(json.dumps(cards))
    with (folder / "cards.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, cards[0].keys())
        writer.writeheader()
        writer.writerows(cards)


def write_chess(count: int, folder: Path) -> None:
    """Write random games as games.pgn, and how many moves they hold, each side's counted, as moves.txt."""
    rng, games, moves = random.Random(1), [], 0
    for _ in range(count):
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 200:
            board.push(rng.choice(list(board.legal_moves)))
        moves += board.ply()
        games.append(f"{chess.pgn.Game.from_board(board)}\n\n")
    (folder / "games.pgn").write_text("".join(games))
    (folder / "moves.txt").write_text(str(moves))


if __name__ == "__main__":
    {"cards": write_cards, "chess": write_chess}[sys.argv[1]](int(sys.argv[2]), Path(sys.argv[3]))
