"""Timing what the web page waits for, through a server's routes."""

import json
import random
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import sparse
from timing import Job

GAMES = 10
MOVES_A_GAME = 200


class Client:
    def __init__(self, address: str) -> None:
        self.connection = HTTPConnection(address.split("/")[2])

    def ask(self, route: str, body: object = None) -> tuple[bytes, float]:
        """The answer, and the seconds that it took. A move that the rules refuse is an answer too."""
        began, sent = time.perf_counter(), json.dumps(body) if body else None
        self.connection.request("POST" if sent else "GET", f"/api/{route}", sent, {"content-type": "application/json"})
        answer = self.connection.getresponse()
        content = answer.read()
        if answer.status != 200 and b'"violations"' not in content:
            raise RuntimeError(f"{route}: {content!r}")
        return content, time.perf_counter() - began


@contextmanager
def serving(serve: Job) -> Iterator[Client]:
    with subprocess.Popen([*serve.command, "--json", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            yield Client(json.loads(next(iter(server.stdout or [])))["address"])
        finally:
            server.terminate()


def print_twice(serve: Job, cards: Path) -> tuple[float, float]:
    """The seconds to make a PDF of every card, and to make it again once one card's text has changed."""
    text = cards.read_text()
    with serving(serve) as client:
        _, cold = client.ask("print.pdf?q=")
        cards.write_text(text.replace("Manage 1.", "Manage 12.", 1))
        _, again = client.ask("print.pdf?q=")
    cards.write_text(text)
    return cold, again


def allowed_lines(menu: dict[str, Any]) -> list[str]:
    offers = [*menu["buttons"], *(offer for offers in menu["cards"].values() for offer in offers)]
    choices = [*menu["answers"], *offers, *(target for offer in offers for target in offer["targets"])]
    return [it["line"] for it in choices if it["is_allowed"] and it["line"] and not it["line"].startswith("sell")]


def play(serve: Job) -> list[float]:
    """The seconds for each random move against the usual bot, with its reply and the write to disk."""
    rng, times = random.Random(1), []
    with serving(serve) as client:
        for seed in range(GAMES):
            seats = [{"deck": "starter:forge"}, {"deck": "starter:gale", "bot": True}]
            game = json.loads(client.ask("games", {"seats": seats, "seed": seed})[0])
            route = f"games/{game['id']}?seat={game['seats'][0]['token']}"
            for _ in range(MOVES_A_GAME):
                view = json.loads(client.ask(route)[0])
                if not (lines := allowed_lines(view["menu"])):
                    break
                times.append(client.ask(route, {"line": rng.choice(lines), "move": view["move"]})[1])
    return times


def type_logs(serve: Job, logs: list[Path]) -> list[float]:
    """The seconds for the verdict and the table after each line of play, as the Judge screen asks for them."""
    times = []
    with serving(serve) as client:
        for log in logs:
            lines = sparse.lines_of(log.read_text())
            for end in range(next(at for at, line in enumerate(lines, 1) if line.startswith("turn ")), len(lines) + 1):
                answer, seconds = client.ask("log/judge", {"text": "\n".join(lines[:end]), "board": True})
                if (verdict := json.loads(answer)["verdict"]) not in ("legal", "undecided"):
                    raise RuntimeError(f"{log} is {verdict} at line {end}")
                times.append(seconds)
    return times
