"""Draws rules from the whole grammar, and prints the share of piles answered within a second."""
import random
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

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


if __name__ == "__main__":
    sweep(sys.argv[1], int(sys.argv[2]))
