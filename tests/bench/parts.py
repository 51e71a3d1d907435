"""The benchmark of takes with signs and costs."""
import json
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from report import print_header, print_row
from timer import MB, Run, Timer

PEER_SECONDS = 10
READING_SECONDS = 0.02


@dataclass
class Question:
    pile: int
    takes: list[int]
    costs: Optional[list[int]] = None
    is_distinct: bool = False
    is_knapsack: bool = False
    most_uses: Optional[int] = None  # What a person who models it would know.

    def for_peer(self) -> str:
        # A best bag needs no more of an unlimited take than fits, plus what an exchange can move.
        spare = max(abs(take) for take in self.takes) if min(self.takes) < 0 else 0
        most = 1 if self.is_distinct else self.most_uses
        parts = [[take, most or max(self.pile // take, 0) + spare,
                  -cost if self.is_knapsack else cost]
                 for take, cost in zip(self.takes, self.costs or [1] * len(self.takes))]
        return json.dumps({"pile": self.pile, "is_at_most": self.is_knapsack, "parts": parts,
                           "seconds": PEER_SECONDS})


class Parts(Timer):
    def __init__(self, build: Path, scratch: Path, peer: Optional[str]) -> None:
        super().__init__(build, scratch)
        self.peer = peer

    def options(self, question: Question) -> str:
        path = self.scratch / "parts.csv"
        rows = zip(question.takes, question.costs or question.takes)
        path.write_text("take,cost\n" + "".join(f"{take},{cost}\n" for take, cost in rows))
        return (f"--moves @{path} --column take" + " --cost-column cost" * bool(question.costs)
                + " --supply 1" * question.is_distinct
                + " --at-most --cost most" * question.is_knapsack)

    def output(self, arguments: str) -> bytes:
        return subprocess.check_output([str(self.build / "stones"), *arguments.split()])

    def beside_textbook(self, work: str, command: str, question: Question, mode: str,
                        least: float) -> None:
        pairs = self.save("pairs", [n for pair in zip(question.takes, question.costs or [])
                                    for n in pair])
        arguments = f"{command} {question.pile} {self.options(question)}"
        start = time.perf_counter()
        theirs = subprocess.check_output(
            [str(self.build / "tests/textbook"), mode, str(question.pile)],
            input=Path(pairs).read_bytes())
        runs = 1 if time.perf_counter() - start > 1 else 5
        if theirs != self.output(arguments):
            sys.exit(f"the textbook and stones disagree on {work}")
        self.target(work, self.stones(arguments, 9), "textbook",
                    self.textbook(f"{mode} {question.pile}", runs, pairs), least)

    def beside_state_list(self, work: str, items: list[tuple[int, int]], capacity: int) -> None:
        question = Question(capacity, [item[0] for item in items], [item[1] for item in items],
                            is_distinct=True, is_knapsack=True)
        pairs = self.save("pairs", [number for item in items for number in item])
        peer = [str(self.build / "tests/state_list"), str(capacity)]
        arguments = f"solve {capacity} {self.options(question)}"
        if subprocess.check_output(peer, input=Path(pairs).read_bytes()) != self.output(arguments):
            sys.exit(f"the list of states and stones disagree on {work}")
        theirs = self.measure(peer, 3, pairs)
        self.target(work, self.stones(arguments), "list of states", theirs,
                    theirs.seconds / (theirs.seconds + READING_SECONDS))

    def items_used_once(self) -> None:
        """Pisinger's classes, and the hard kind of Jooken, Leyman and De Causmaecker (2022)."""
        draw = self.random.randint
        classes: list[tuple[str, int, Callable[[int], int]]] = [
            ("uncorrelated", 10_000, lambda weight: draw(1, 10**4)),
            ("weakly correlated", 10_000, lambda weight: max(weight + draw(-1000, 1000), 1)),
            ("strongly correlated", 2000, lambda weight: weight + 1000),
            ("subset-sum", 2000, lambda weight: weight)]
        for name, count, value in classes:
            weights = [draw(1, 10**4) for _ in range(count)]
            self.beside_state_list(f"{count} {name} items, each once",
                                   [(weight, value(weight)) for weight in weights],
                                   sum(weights) // 2)
        for groups in (2, 6):
            sizes = [10**8 // 2**group + 10**6 for group in range(1, groups)
                     for _ in range(480 // (groups - 1))] + [0] * 120
            self.beside_state_list(f"600 items of Jooken's kind, in {groups} groups",
                                   [(size + draw(1, 200), size + draw(1, 200)) for size in sizes],
                                   10**8)

    def knapsack(self, count: int, heaviest: int, capacity: int) -> Question:
        """A heavier take is always worth more, so that no one take rules out another."""
        weights = sorted(self.random.sample(range(100, heaviest), count))
        values = sorted(self.random.sample(range(100, heaviest), count))
        return Question(capacity, weights, values, is_knapsack=True)

    def correlated(self, extra: int) -> Question:
        weights = self.random.sample(range(10_000, 100_000), 20_000)
        return Question(2 * 10**6 - 1, weights, [weight + extra for weight in weights],
                        is_knapsack=True)

    def unlimited(self, count: int, pile: int, has_signs: bool, has_costs: bool) -> Question:
        least = self.random.choice([2, max(2, 10**4 - 3 * count - 20)])
        sizes = self.random.sample(range(least, 10**4 + 1), count)
        takes = [-size if has_signs and at % 2 else size for at, size in enumerate(sizes)]
        costs = [max(size // 3 - self.random.randrange(30), 0) for size in sizes]
        return Question(pile, takes, costs if has_costs else None)

    def any_unlimited(self) -> str:
        count = round(2 * 4500 ** self.random.random())
        pile = self.random.randrange(1, 2 ** self.random.choice([16, 24, 27, 40, 64]))
        has_signs, has_costs = self.random.choice([(True, False), (False, True), (True, True)])
        return f"path {pile} --tally " + self.options(
            self.unlimited(count, pile, has_signs, has_costs))

    def any_change(self) -> str:
        base = round(2 * 10 ** (6 * self.random.random() ** 2))
        return f"path {self.random.getrandbits(64)} --tally --change --moves {base}^k"

    def payment(self) -> Question:
        rows = [self.random.randint(1, 10**7) * (-1 if at % 10 == 0 else 1) for at in range(300)]
        return Question(sum(self.random.sample(rows, 6)), rows, is_distinct=True)

    def any_payment(self) -> str:
        question = self.payment()
        return f"path {question.pile} {self.options(question)}"

    def distinct(self, largest: int, has_costs: bool) -> Question:
        sizes = [self.random.randint(1, largest) for _ in range(44)]
        if has_costs:
            costs = [size + self.random.randrange(1000) for size in sizes]
            return Question(sum(sizes) // 2, sizes, costs, True, True)
        takes = [-size if at % 4 == 0 else size for at, size in enumerate(sizes)]
        return Question(sum(self.random.sample(takes, 22)), takes, is_distinct=True)

    def peer_on(self, question: Question, answer: int, ours: Run) -> str:
        """CP-SAT's own time, without Python's start. It must be no less than ours."""
        if not self.peer:
            return ""
        theirs = subprocess.run([self.peer, str(Path(__file__).with_name("cp_sat.py"))],
                                input=question.for_peer(), capture_output=True, text=True)
        if theirs.returncode != 0:
            if "no optimum" not in theirs.stderr:
                sys.exit(theirs.stderr)
            return f"no proof in {PEER_SECONDS} s"
        found, seconds = theirs.stdout.split()
        if int(found) != answer:
            is_better = (int(found) > answer) == question.is_knapsack
            if is_better:
                sys.exit(f"CP-SAT does better than stones on the pile {question.pile}")
            return "a worse answer"
        is_missed = float(seconds) < ours.seconds
        self.missed += is_missed
        return f"{float(seconds) * 1000:.0f} ms" + " MISSED" * is_missed

    def single(self, work: str, question: Question, seconds: float = 1) -> None:
        arguments = f"{question.pile} {self.options(question)}"
        runs = [self.stones(f"{command} {arguments}") for command in ("solve", "path --tally")]
        is_missed = runs[0].seconds > seconds or runs[0].peak > 300 * MB
        self.missed += is_missed
        answer = int(self.output(f"solve {arguments}"))
        print_row(work, f"{runs[0]}" + " MISSED" * is_missed, runs[1],
                  self.peer_on(question, answer, runs[0]))

    def sweep(self, work: str, draw: Callable[[], str], games: int, least: float) -> None:
        def is_in_time() -> bool:
            command = [str(self.build / "stones"), *draw().split(), "--time-limit", "1"]
            start = time.perf_counter()
            status = subprocess.run(command, capture_output=True).returncode
            if status in (0, 1) and time.perf_counter() - start <= 1:
                return True
            print("too slow:", *command[1:], file=sys.stderr)
            return False

        share = sum(is_in_time() for _ in range(games)) / games
        self.missed += share < least
        print_row(work, games, f"{share:.1%}", f"{least:.0%}" + " MISSED" * (share < least))

    def run(self) -> int:
        """Returns the number of targets missed."""
        small, large = self.knapsack(2000, 10**4, 900_001), self.knapsack(20_000, 10**5, 1_999_993)
        print_header("with costs", "stones", "baseline", "speed", "target")
        takes = self.random.sample(range(1, 1000), 100)
        priced = Question(10**6, takes, [take + self.random.randint(0, take) for take in takes])
        self.beside_textbook("100 takes, `table --max 1e6`", "table --max", priced, "costs", 4)
        self.beside_textbook("a knapsack of 2000 takes", "solve", small, "unbounded", 10)
        self.beside_textbook("a knapsack of 20,000 takes", "solve", large, "unbounded", 10)
        self.items_used_once()

        print_header("one question", "`solve`", "`path --tally`", "CP-SAT")
        self.single("the knapsack of 2000 takes", small)
        self.single("the knapsack of 20,000 takes", large)
        self.single("20,000 takes, each worth its weight and 5", self.correlated(5))
        self.single("20,000 takes, each worth its weight less 5", self.correlated(-5), 2.5)
        self.single("5 unlimited takes with costs, 10^14", self.unlimited(5, 10**14, False, True))
        self.single("100 unlimited takes with signs, 10^14",
                    self.unlimited(100, 10**14 + 4321, True, False))
        coins = [sign * 10**digit for digit in range(15) for sign in (1, -1)]
        self.single("change in powers of 10, 10^14", Question(87654321098765, coins, most_uses=9))
        self.single("44 distinct takes up to 10^16, with signs", self.distinct(10**16, False))
        self.single("44 distinct takes up to 10^16, with costs", self.distinct(10**16, True))
        self.single("a payment of 6 among 300 rows", self.payment())

        print_header("`path` within a second", "games", "in time", "target")
        self.sweep("2 to 9000 unlimited takes up to 10^4, with signs or costs, piles to 2^64-1",
                   self.any_unlimited, 300, 0.99)
        self.sweep("`--change` in one base's powers, 64-bit piles", self.any_change, 100, 1)
        self.sweep("a payment of 6 among 300 rows, a tenth negative", self.any_payment, 200, 0.95)
        return self.missed
