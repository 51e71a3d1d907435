"""Counts, greedy and the longest plays beside short loops."""
import os
import subprocess
import sys

from floor import Job, formula, powers
from report import print_header
from timer import Run, Timer, typical

# The command, the arguments of the short loop, and the least speed.
COUNTS = [
    ("solve 1e7 --moves 1..100000 --ways --ordered --mod 1e9+7", "sliding 10000000 100000", 1),
    ("solve 1e6 --moves k --supply 1 --length 100 --count --mod 1e9+7", "distinct 1000000 100", 1),
    ("table --max 5e5 --moves k --ways --mod 998244353", "partitions 500000", 2),
    ("table --max 2e5 --moves primes --ways --mod 1e9+7", "primes 200000", 10),
    ("table --max 1e6 --moves primes --ways --length 2", "goldbach 1000000", 4),
    ("solve 1e9 --moves primes --ways --length 2", "pairs 1000000000", 4),
]

# The command, the same for the textbook table, and the least speed.
TABLES = [
    ("stats --max 1e7 --greedy", [powers(2), powers(3)], "greedy", 10**7, 2),
    ("stats --max 1e7 --greedy --moves squares", [formula("squares", lambda k: k * k)], "greedy",
     10**7, 2),
    ("stats --max 1e6 --length most --moves 3^k+1 --moves 2^k+1", [powers(3, 1), powers(2, 1)],
     "most", 10**6, 1),
]


class Specialists(Timer):
    def in_turns(self, work: str, name: str, theirs: list[str], least: float,
                 stdin: str = os.devnull) -> None:
        """The machine's speed drifts, so the two take turns."""
        pairs: list[tuple[Run, Run]] = []
        while len(pairs) < 15 and sum(our.seconds + their.seconds for our, their in pairs) < 8:
            pairs.append((self.stones(work, 1, stdin), self.measure(theirs, 1, stdin)))
        self.target(f"`{work}`", typical([pair[0] for pair in pairs]), name,
                    typical([pair[1] for pair in pairs]), least)

    def require_same(self, work: str, theirs: list[str], stdin: str = os.devnull) -> None:
        outputs = []
        for command in ([str(self.build / "stones"), *work.split()], theirs):
            with open(stdin, "rb") as source:
                outputs.append(subprocess.check_output(command, stdin=source))
        if outputs[0] != outputs[1]:
            sys.exit(f"{theirs[0]} disagrees with {work}")

    def short_loops(self) -> None:
        print_header("work", "stones", "baseline", "speed", "target")
        for work, players, plays, last, least in TABLES:
            table, takes = Job(players, "stats", plays, "no", "exactly", last).textbook(self.build)
            (self.scratch / "takes").write_text(takes)
            self.require_same(f"{work} --csv", table, str(self.scratch / "takes"))
            self.in_turns(work, "textbook", table, least, str(self.scratch / "takes"))
        for work, arguments, least in COUNTS:
            loop = [str(self.build / "tests/short_loops"), *arguments.split()]
            self.require_same(work, loop)
            self.in_turns(work, "short loop", loop, least)
