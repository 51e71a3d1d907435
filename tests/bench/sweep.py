"""Draws rules from the whole grammar, and prints the share of questions answered in time."""
import random
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Optional

from report import print_header, print_row

Draw = Callable[[random.Random], str]


def any_size(dice: random.Random, most_digits: float) -> int:
    return int(10 ** dice.uniform(0, most_digits))


def coins(dice: random.Random, count: int, digits: float) -> list[str]:
    top = 20 + any_size(dice, digits)
    return [str(dice.randint(1, top)) for _ in range(count)]


def ranges(dice: random.Random) -> str:
    lows = [any_size(dice, 9) for _ in range(dice.randint(1, 2))]
    return ",".join(f"{low}..{low + any_size(dice, 9)}" for low in lows)


def sparse(dice: random.Random) -> str:
    base = dice.randint(2, 12)
    return dice.choice(["fibonacci", "factorials", f"{base}^k-1", f"{base}^k+1",
                        f"{dice.randint(2, 9)}*{base}^k", f"{base}^k,{dice.randint(2, 12)}^k"])


def quadratic(dice: random.Random) -> str:
    order = dice.randint(5, 12)
    return dice.choice(["squares", "triangular", f"k*({order - 2}*k-{order - 4})/2",
                        f"{dice.randint(1, 5)}*k^2+{dice.randint(0, 9)}"])


KINDS: dict[str, Draw] = {
    "powers": lambda dice: f"{dice.randint(2, 12)}^k",
    "other sparse families": sparse,
    "2 to 5 coins up to 10^12": lambda dice: ",".join(coins(dice, dice.randint(2, 5), 12)),
    "6 to 60 coins up to 10^5": lambda dice: ",".join(coins(dice, dice.randint(6, 60), 5)),
    "ranges": ranges,
    "progressions": lambda dice: f"{any_size(dice, 6)}*k+{any_size(dice, 6)}",
    "quadratics": quadratic,
    "primes": lambda dice: "primes",
    "products of powers": lambda dice: "{}^a*{}^b".format(*dice.sample([2, 3, 5, 7, 11], 2)),
    "degree 3 and 4": lambda dice: dice.choice(["cubes", "k*(k+1)*(k+2)/6", "k^3+k", "k^4"]),
    "coins with supplies": lambda dice: ",".join(
        f"{coin}:{any_size(dice, 17)}" for coin in coins(dice, dice.randint(2, 8), 6)),
    "families with supplies": lambda dice: "[{}]:{}".format(
        dice.choice([sparse, quadratic, ranges])(dice), dice.randint(1, 3)),
}


def is_answered(command: list[str]) -> bool:
    status = subprocess.run(command, capture_output=True).returncode
    if status not in (0, 3):
        sys.exit(f"status {status} from {command}")
    if status == 3:
        print("no answer:", *command[1:], file=sys.stderr)
    return status == 0


def sweep(stones: str, games_in_a_cell: int) -> None:
    """With two players, the second has a set of any kind."""
    dice = random.Random(1)
    cells = [(players, digits) for players in (1, 2) for digits in (9, 18)]
    print_header("kind of set", *(f"{players} player{'s' * (players - 1)}, to 10^{digits}"
                                  for players, digits in cells))
    with ThreadPoolExecutor(2) as pool:
        for name, draw in KINDS.items():
            shares = []
            for players, digits in cells:
                commands = []
                for _ in range(games_in_a_cell):
                    sets = [draw(dice), dice.choice(list(KINDS.values()))(dice)][:players]
                    commands.append([stones, "solve", str(dice.randint(1, 10**digits)),
                                     "--time-limit", "1", "--threads", "1",
                                     *(f"--moves={text}" for text in sets)])
                shares.append(f"{sum(pool.map(is_answered, commands)) / games_in_a_cell:.0%}")
            print_row(name, *shares)


class Trials:
    """Each method draws one game, and says whether it meets a target, if that applies."""

    def __init__(self, stones: str) -> None:
        self.stones = stones
        self.dice = random.Random(2)

    def rules(self, players: int) -> str:
        return " ".join(f"--moves={self.dice.choice(list(KINDS.values()))(self.dice)}"
                        for _ in range(players))

    def run(self, work: str, seconds: float) -> tuple[Optional[float], str]:
        """Its time and its output; no time if a limit stops it."""
        start = time.monotonic()
        done = subprocess.run([self.stones, *work.split(), f"--time-limit={seconds:.4f}"],
                              capture_output=True, text=True)
        if done.returncode not in (0, 1, 3):
            sys.exit(f"status {done.returncode} from {work}")
        return None if done.returncode == 3 else time.monotonic() - start, done.stdout

    def is_within(self, work: str, seconds: float) -> bool:
        took = self.run(work, seconds)[0]
        if took is None or took > seconds:
            print("too slow:", work, file=sys.stderr)
        return took is not None and took <= seconds

    def hunt(self) -> Optional[bool]:
        """A hunt that would print over 10^6 rows is left out, since `stats` prints few."""
        game = f"--max 3e7 {self.rules(self.dice.randint(1, 2))}"
        took, census = self.run(f"stats --csv {game}", 1.5)
        rows = [row.split(",") for row in census.split()[1:] if not row.startswith("-1")]
        if took is None or not rows:
            return None
        hunts = {"find records": len(rows),
                 f"table --only {rows[-2:][0][0]}..": sum(int(row[1]) for row in rows[-2:])}
        return all(self.is_within(f"{work} {game} -o /dev/null", 1.5 * took + 0.05)
                   for work, printed in hunts.items() if printed <= 10**6)

    def path(self) -> Optional[bool]:
        game = f"{any_size(self.dice, 18)} {self.rules(self.dice.randint(1, 2))}"
        if self.run(f"solve {game}", 0.1)[0] is None:
            return None
        return self.is_within(f"path --tally {game}", 1)

    def cubic(self) -> Optional[bool]:
        cubic = self.dice.choice(["cubes", "k*(k+1)*(k+2)/6", "k^3+k", "k*(k+1)*(2*k+1)/6"])
        return self.is_within(f"solve {self.dice.randint(1, 10**13)} --moves {cubic}", 1)

    def question(self) -> Optional[bool]:
        question = self.dice.choice([f"--length {self.dice.randint(1, 100)}", "--length most",
                                     "--ways --mod 1e9+7 --repeats merged"])
        return self.is_within(f"solve {self.dice.randint(1, 30000)} {question} {self.rules(1)}", 1)


def sweep_targets(stones: str, games: int) -> int:
    """Returns how many targets are missed."""
    trials = Trials(stones)
    targets: list[tuple[str, Callable[[], Optional[bool]], float, int]] = [
        ("hunts to 3·10^7, within 1.5 times `stats` and 50 ms", trials.hunt, 0.9, 2 * games),
        ("`path --tally` in 1 s, where `solve` takes 0.1 s", trials.path, 0.95, 4 * games),
        ("one set of degree 3, piles to 10^13, in 1 s", trials.cubic, 0.9, games // 2),
        ("`--length` and `--ways --mod`, one set, piles to 3·10^4, in 1 s",
         trials.question, 0.95, 4 * games)]
    missed = 0
    print_header("work", "games", "in time", "target")
    for work, trial, least, tries in targets:
        results = [met for met in (trial() for _ in range(tries)) if met is not None]
        share = sum(results) / len(results)
        missed += share < least
        print_row(work, len(results), f"{share:.0%}",
                  f"{least:.0%}{' MISSED' if share < least else ''}")
    return missed


if __name__ == "__main__":
    sweep(sys.argv[1], int(sys.argv[2]))
