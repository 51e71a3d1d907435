"""Sweeps rules, questions and commands against the textbook table, which also checks the answers.

Each job is doubled in size until the textbook takes a tenth of a second.
"""
import itertools
import json
import math
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Optional

from report import print_header, print_row

SHORTEST, LONGEST = 0.1, 2.0
LARGEST_PILE = 10**8


@dataclass(frozen=True)
class Rules:
    """One player's set, as `stones` reads it and as its takes up to a pile."""
    text: str
    takes: Callable[[int], Iterable[int]]
    supply: int = 0
    has_costs: bool = False

    def cost(self, take: int) -> int:
        return 1 + take * 7919 % 19 if self.has_costs else 0

    def option(self) -> str:
        text = self.text
        if self.has_costs:
            text = ",".join(f"{take}@{self.cost(take)}" for take in self.takes(LARGEST_PILE))
        return f"--moves=[{text}]:{self.supply}" if self.supply else f"--moves={text}"

    def listing(self, last: int) -> str:
        rows = [f"{take} {self.supply} {self.cost(take)}\n" for take in self.takes(last)]
        return f"{len(rows)}\n" + "".join(rows)


def formula(text: str, value: Callable[[int], int]) -> Rules:
    def takes(last: int) -> Iterator[int]:
        values = itertools.takewhile(lambda take: take <= last, map(value, itertools.count()))
        return (take for take in values if take > 0)
    return Rules(text, takes)


def powers(base: int, offset: int = 0) -> Rules:
    text = f"{base}^k+{offset}" if offset else f"{base}^k"
    return formula(text, lambda k: math.prod([base] * k) + offset)


def primes(last: int) -> Iterator[int]:
    is_prime = bytearray([0, 0] + [1] * (last - 1))
    for number in range(2, math.isqrt(last) + 1):
        is_prime[number**2::number] = bytes(len(range(number**2, last + 1, number)))
    return itertools.compress(range(last + 1), is_prime)


def coins(dice: random.Random) -> Rules:
    count = dice.choice([2, 3, 5, 10, 30, 100])
    takes = sorted(dice.sample(range(1, count * dice.choice([3, 10, 100, 1000])), count))
    return Rules(",".join(map(str, takes)), lambda last: [take for take in takes if take <= last])


def any_set(dice: random.Random) -> Rules:
    base, low = dice.randint(2, 7), dice.choice([1, 2, 10, 300])
    high = low + dice.choice([3, 30, 1000])
    step = dice.choice([1, 2, 5, 40])
    return dice.choice([
        coins(dice), coins(dice), coins(dice),
        powers(base), powers(base, 1),
        Rules(f"{low}..{high}", lambda last: range(low, min(high, last) + 1)),
        formula(f"{step}*k+{low}", lambda k: step * k + low),
        formula("squares", lambda k: k * k),
        formula(f"k*(3*k-1)/2+{low}", lambda k: k * (3 * k - 1) // 2 + low),
        formula("cubes", lambda k: k**3),
        Rules("primes", primes)])


@dataclass(frozen=True)
class Job:
    players: list[Rules]
    command: str
    plays: str
    count: str
    side: str
    last: int = 64

    def textbook(self, build: Path) -> tuple[list[str], str]:
        return ([str(build / "tests/plain_table"), self.command.replace("path", "solve"),
                 str(self.last), self.plays, self.count, self.side],
                f"{len(self.players)}\n" + "".join(one.listing(self.last) for one in self.players))

    def ours(self, build: Path) -> tuple[list[str], str]:
        words = {"solve": "solve {}", "table": "table --max {}", "stats": "stats --csv --max {}",
                 "judge": "judge", "path": "path {} --tally --json"}.get(
                     self.command, f"find {self.command} --max {{}}")
        words += {"greedy": " --greedy", "cheapest": "", "dearest": " --cost most"}.get(
            self.plays, f" --length {self.plays}")
        words += {"no": "", "unordered": " --count --mod 1e9+7",
                  "ordered": " --count --ordered --mod 1e9+7"}[self.count]
        words += "" if self.side == "exactly" else f" --{self.side}"
        piles = "".join(f"{self.last * step // 1000}\n" for step in range(1, 1001))
        return ([str(build / "stones"), *words.format(self.last).split(),
                 *(one.option() for one in self.players)], "1000\n" + piles)


def any_job(dice: random.Random) -> Job:
    count = dice.choice(["no", "no", "no", "unordered", "unordered", "ordered"])
    length = str(dice.choice([2, 3, 4, 7, 20, 60]))
    plays = dice.choice(["fewest", "most", length, *(["greedy"] if count == "no" else ["any"] * 2)])
    players = [any_set(dice) for _ in range(dice.choice([1, 1, 1, 2, 2, 3]))]
    side = "at-most" if count == "no" and dice.random() < 0.1 else "exactly"
    if count != "ordered" and dice.random() < 0.1:
        plays = "dearest" if side == "at-most" else dice.choice(["cheapest", "dearest"])
        players = [replace(coins(dice), has_costs=True)]
    if count != "ordered" and dice.random() < 0.3 and (plays != "greedy" or len(players) == 1):
        players = [replace(one, supply=dice.choice([1, 1, 2, 5, 100])) for one in players]
    if count == "no" and plays == length and not players[0].supply and dice.random() < 0.3:
        plays += ".."
    commands = ["solve", "table", "judge"] + ["path"] * (count == "no")
    if count == "no" and side == "exactly" and not players[0].has_costs:
        commands += ["stats", "stats", "records", "last-impossible"]
    return Job(players, dice.choice(commands), plays, count, side)


def run(command: list[str], text: str, seconds: float) -> tuple[float, Optional[bytes]]:
    """Its time and its output, which is None if it fails or takes longer."""
    start = time.monotonic()
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        return math.inf, None
    if done.returncode > 1:
        return math.inf, None
    return time.monotonic() - start, done.stdout


def sized(job: Job, build: Path) -> Optional[tuple[Job, float, bytes]]:
    """The job at the size to be timed, with the textbook's time and output."""
    while job.last <= LARGEST_PILE:
        seconds, output = run(*job.textbook(build), LONGEST)
        if output is None:
            break
        if seconds >= SHORTEST:
            return job, seconds, output
        job = replace(job, last=job.last * (2 if seconds > SHORTEST / 30 else 4) + 1)
    return None


def speed(job: Job, theirs: float, expected: bytes, build: Path) -> float:
    command, text = job.ours(build)
    ours, output = run(command, text, 10 * theirs)
    if output is not None and job.command == "path":  # The textbook has only its answer.
        play = json.loads(output or "{}")
        answer = play.get("cost", play.get("moves"))
        output = b"%d\n" % (-1 if answer is None else answer)
    if output not in (None, expected):
        sys.exit(f"the textbook disagrees with {' '.join(command)}")
    if theirs < ours < 4 * theirs:  # The machine may have been busy.
        ours = min(ours, run(command, text, 10 * theirs)[0])
    if ours > theirs:
        print(f"{theirs / ours:.2f}× the textbook:", *command[1:], file=sys.stderr)
    return theirs / ours


def sweep_floor(build: Path, jobs: int, seed: int = 1) -> int:
    """Returns how many targets are missed."""
    dice = random.Random(seed)
    timed = filter(None, (sized(any_job(dice), build) for _ in itertools.count()))
    speeds = sorted(speed(*one, build) for one in itertools.islice(timed, jobs))
    share = sum(one >= 1 for one in speeds) / jobs
    print_header(f"of {jobs} jobs", "against the textbook table", "target")
    print_row("no slower", f"{share:.1%}", "99%" + " MISSED" * (share < 0.99))
    print_row("the worst", f"{speeds[0]:.2f}×", "0.33×" + " MISSED" * (speeds[0] < 1 / 3))
    print_row("the median", f"{speeds[jobs // 2]:.0f}×", "")
    return (share < 0.99) + (speeds[0] < 1 / 3)


if __name__ == "__main__":
    sys.exit(sweep_floor(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
