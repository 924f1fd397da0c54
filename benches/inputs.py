"""Seeded inputs for the benchmark: `inputs.py KIND N DIR`, where KIND is cards, photos or chess.

It runs as a process of its own, since a child's peak memory is never reported below its parent's.
"""

import csv
import json
import random
import subprocess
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


def write_photos(count: int, folder: Path) -> None:
    """Write cards.csv, whose cards each have a 12-megapixel JPEG of their own: broad shapes with a fine grain."""

    def vips(*args: object) -> None:
        subprocess.run(["vips", *map(str, args)], cwd=folder, check=True)

    vips("gaussnoise", "grain.v", 4000, 3000, "--sigma=6", "--mean=0", "--seed=1")
    rows = ["name,kind,faction,energy,text,art"]
    for n in range(count):
        (folder / "small.ppm").write_bytes(b"P6 40 30 255\n" + random.Random(n).randbytes(40 * 30 * 3))
        vips("resize", "small.ppm", "broad.v", 100)
        vips("add", "broad.v", "grain.v", f"{n}.jpg[Q=88]")
        rows.append(f"Card {n},unit,North,1,Manage 1.,{n}.jpg")
    (folder / "cards.csv").write_text("\n".join(rows))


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
    writers = {"cards": write_cards, "photos": write_photos, "chess": write_chess}
    writers[sys.argv[1]](int(sys.argv[2]), Path(sys.argv[3]))
