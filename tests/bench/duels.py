"""The benchmark of who wins."""
import subprocess
import sys
from pathlib import Path

from report import print_header, print_row
from timer import Timer


def primes_up_to(last: int) -> list[int]:
    is_prime = bytearray([0, 0]) + bytearray([1]) * (last - 1)
    for factor in range(2, int(last**0.5) + 1):
        is_prime[factor * factor::factor] = bytes(len(range(factor * factor, last + 1, factor)))
    return [number for number in range(last + 1) if is_prime[number]]


class Duels(Timer):
    def beside_loop(self, name: str, rules: str, mode: str, last: int, sets: list[list[int]],
                    least: float) -> None:
        takes = self.save("takes", [number for one in sets for number in [len(one), *one]])
        loop = [str(self.build / "tests/duel_loops"), mode, str(last)]
        work = f"stats --csv --max {last} {rules}"
        census = subprocess.check_output([str(self.build / "stones"), *work.split()], text=True)
        losses = [row.split(",")[1] for row in census.split() if row.startswith(("Bob,", "0,"))]
        theirs = subprocess.check_output(loop, input=Path(takes).read_text(), text=True)
        if theirs.split() != (losses or ["0"]):
            sys.exit(f"the loop and stones disagree on {name}")
        self.target(name, self.stones(work), "plain sieve" if mode == "sieve" else "textbook",
                    self.measure(loop, 1, takes), least)

    def run(self) -> int:
        """Returns the number of targets missed."""
        print_header("who wins", "stones", "baseline", "speed", "target")
        twenty = sorted(self.random.sample(range(1, 1000), 20))
        self.beside_loop("20 takes, to 10^8", f"--last-wins --moves {','.join(map(str, twenty))}",
                         "table", 10**8, [twenty], 5)
        self.beside_loop("the default game, to 10^8", "--last-wins", "table", 10**8,
                         [[2**k for k in range(27)], [3**k for k in range(17)]], 5)
        squares, primes = [k * k for k in range(1, 3163)], primes_up_to(10**6)
        self.beside_loop("squares, to 10^7", "--last-wins --moves squares", "sieve", 10**7,
                         [squares], 1)
        self.beside_loop("nim values of squares, to 10^6", "--nim-value --moves squares", "nim",
                         10**6, [squares], 1.5)
        # Ten times as far, these two loops take minutes.
        self.beside_loop("primes, to 10^6", "--last-wins --moves primes", "sieve", 10**6,
                         [primes], 1)
        self.beside_loop("nim values of primes, to 10^5", "--nim-value --moves primes", "nim",
                         10**5, [primes], 5)
        print_header("within a second", "stones")
        piles = self.save("piles", [self.random.getrandbits(64) for _ in range(200_000)])
        for work in ("solve 2^64-1 --moves 13,24,42,53,66 --last-wins",
                     "solve 2^64-1 --moves 13,24,42,53,66 --nim-value",
                     "solve 2^64-1 --moves 1000000,4000001 --nim-value",
                     "solve --together --moves 2,3,7 --nim-value"):
            run = self.stones(work, 3, piles)
            self.missed += run.seconds > 1
            print_row(f"`{work}`" + ", 200,000 piles" * ("together" in work),
                      f"{run}" + " MISSED" * (run.seconds > 1))
        return self.missed
