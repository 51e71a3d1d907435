"""Times whole processes beside their baselines, in one run, and prints Markdown tables.

Exits with 1 if a target is missed.
"""
import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from duels import Duels
from floor import sweep_floor
from parts import Parts
from report import print_header, print_row
from specialists import Specialists
from step_times import print_step_times
from sweep import sweep, sweep_targets
from timer import MB, Timer, typical

FAR_WINDOW = "table --min 1e18 --max 1e18+999999"
OTHER_BASES = ["2,3", "3,5", "2,3,5", "2,2", "4,8", "10,7", "100,101"]

# One for each kind of rule that must take under a second.
EASY_QUESTIONS = [
    "solve 2^64-1 --moves 351610956..351614098,85034210420..85034219426",
    "solve 1e18 --moves 5480941,5780792 --moves 2064691,3087670",
    "solve 1e18 --moves 124628,196258,204123,227174,287856,458071,494013,691734,993701",
    "solve 2e11 --moves fibonacci --moves 2^k",
    "solve 8e11+1 --moves 2^a*3^b",
    "solve 1e9 --moves k*(3*k-1)/2",
    "solve 2^64-1 --moves primes",
    "solve 1e15+7 --moves squares --moves cubes",
    "solve 4e9+4 --moves cubes",
    "solve 1e17 --moves 919553108:1e8,37538779:1e9,635247",
    "path 1e18+1 --moves 1,99999,100000 --count",
    "path 1e9+1 --moves 1e8 --moves primes",
    "solve 2^64-1 --length 40",
    "solve 2^64-1 --moves 1000003,1000033,1000037 --length 18446250000000",
    "solve 2^64-1 --moves [1..1e10]:1 --length 3e9",
    "solve 2^64-1 --moves squares --length 5",
    "solve 2^64-1 --moves primes --length 5",
    "solve 2^64-1 --moves 6,9,20 --length most",
    "solve 2^64-1 --moves 1,7,500,9000,30011,60000 --ways",
    "solve 2^64-1 --moves 2^k --ways",
    "solve 2^64-1 --moves 3,500,1000 --ways --ordered --mod 1e9+7",
    "solve 2^64-1 --moves 1..5000 --moves 7,9000 --ways --ordered --mod 1e9+7",
    "solve 1e5 --moves k --ways",
    "table --min 1e18 --max 1e18+99 --moves squares --length 1..2 --ways",
    "solve 1e19 --moves 2^k:2 --ways",
    "stats --max 1e6 --length most",
    "solve 1e5 --moves 1..1000 --supply 1 --count --mod 1e9+7",
    "solve 1e6 --moves 3@2,5@3,7@5 --length 1..",
    "solve 331854559557386125 --moves squares --length 1..2 --ways",
    "find first-impossible --min 315 --moves 292*k+315 --supply 1",
    "find last-impossible --moves squares --supply 1",
    "find last-impossible --moves cubes --supply 1",
]

# The arguments of the plain sieve after its range, and those of the same hunt.
HUNTS = [
    ("a prime and a square", "2 squares primes", "3..,-1 --moves primes --moves squares"),
    ("a prime and a cube", "2 cubes primes", "3..,-1 --moves primes --moves cubes"),
    ("three pentagonal numbers", "3 pentagonal", "4.. --moves k*(3*k-1)/2"),
    ("four tetrahedral numbers", "4 tetrahedral", "5.. --moves k*(k+1)*(k+2)/6"),
    ("five cubes", "5 cubes", "6.. --moves cubes"),
]


class Benchmark(Timer):
    def large_piles(self, count: int) -> list[int]:
        return [self.random.getrandbits(64) for _ in range(count)]

    def contest_test(self, count: int) -> str:
        piles = [self.random.randint(1, 10**4) for _ in range(count)]
        return self.save(f"{count}-cases", [count] + piles)

    def default_game(self) -> None:
        d = self.textbook("fill 100000000", 3)
        print(f"D, the textbook table to 10^8 without printing: {d}.")
        print_header("work", "stones", "baseline", "speed", "target")
        self.target("`table --max 1e8 --csv`", self.stones("table --max 1e8 --csv", 5),
                    "textbook", self.textbook("csv 100000000"), 50, 250 * MB)
        self.target("`stats --max 1e8`", self.stones("stats --max 1e8", 5), "D", d, 50)
        self.target("`stats --max 1e10`", self.stones("stats --max 1e10", 1), "D", d, 1 / 15, 2**30)
        self.target("10^6 piles from 10^18", self.stones(FAR_WINDOW), "D", d, 10)
        for count, least in ((100, 5), (1000, 8)):
            piles = self.save("piles", self.large_piles(count))
            ours = self.stones("solve", 3, piles)
            self.target(f"{count} random 64-bit piles", ours, "D", d, least)
        paths = [self.stones(f"path {pile}", 1) for pile in self.large_piles(21)]
        self.target("`path` of a random 64-bit pile", typical(paths), "D", d, 100)
        for sets in ("primes", "squares", "k*(3*k-1)/2", "primes --moves squares"):
            work = f"stats --max 1e8 --moves {sets}"
            self.target(f"`{work}`", self.stones(work), "D", d, 4)

    def hunts(self) -> None:
        for name, theirs, ours in HUNTS:
            sieve = str(self.build / "tests/plain_sieve")
            small = [str(self.build / "stones"), *f"table --max 1e7 --only {ours}".split()]
            if (subprocess.check_output([sieve, str(10**7), *theirs.split()])
                    != subprocess.check_output(small)):
                sys.exit(f"the plain sieve and stones disagree on {name}")
            self.target(f"`--only` to 10^9: {name}",
                        self.stones(f"table --max 1e9 --only {ours}", 5), "plain sieve",
                        self.measure([sieve, str(10**9), *theirs.split()], 1), 4, 300 * MB)

    def counts(self) -> None:
        coins = self.random.sample(range(1, 1000), 100)
        self.target("100 coins, `table --max 1e6 --ways --mod 1e9+7`",
                    self.stones("table --max 1e6 --ways --mod 1e9+7 --moves "
                                + ",".join(map(str, coins)), 9),
                    "textbook", self.textbook("ways 1000000", 3, self.save("coins", coins)), 3)
        six, pile = "3,17,59,101,163,200", str(2**64 - 1)
        script = self.scratch / "ways.gp"
        script.write_text(
            f"c=[{six}]; q=prod(i=1,6,1-x^c[i]); p=1; n={pile};"
            "half(f,r)=Polrev(vector(poldegree(f)\\2+1,i,polcoef(f,2*i-2+r)));\n"
            "while(n,m=subst(q,x,-x); p=half(p*m,n%2); q=half(q*m,0); n\\=2);"
            "print(polcoef(p,0)/polcoef(q,0))\n")
        gp = [shutil.which("gp") or "gp", "-q"]
        work = f"solve {pile} --moves {six} --ways"
        if (subprocess.check_output(gp, input=script.read_bytes())
                != subprocess.check_output([str(self.build / "stones"), *work.split()])):
            sys.exit("PARI/GP and stones disagree on the ways")
        self.target("the ways to pay 2^64-1 with six coins", self.stones(work, 9),
                    "PARI/GP", self.measure(gp, 9, str(script)), 1)

    def small_jobs(self) -> None:
        test = self.contest_test(20)
        # In turns, because start-up time drifts by more than the difference.
        pairs = [(self.stones("judge", 100, test), self.textbook("judge", 100, test))
                 for _ in range(15)]
        self.target("`judge`, 20 piles up to 10^4", typical([pair[0] for pair in pairs]),
                    "textbook", typical([pair[1] for pair in pairs]), 1 / 1.25, 10 * MB)
        test = self.contest_test(10**6)
        self.target("`judge`, 10^6 piles up to 10^4", self.stones("judge", 15, test),
                    "textbook", self.textbook("judge", 15, test), 5)
        squares = "table --max 1e6 --moves squares"
        self.target(f"`{squares}`", self.stones(squares, 15),
                    "nested loop", self.textbook("squares 1000000", 3), 20)
        coins = "solve 1e18 --moves 1,5,10,25,100"
        self.target(f"`{coins}`", self.stones(coins, 500),
                    "`solve 5`", self.stones("solve 5", 500), 1 / 2)

    def beyond_powers(self) -> None:
        piles = self.large_piles(1000)
        factoring = self.scratch / "factor.gp"
        factoring.write_text("".join(f"factor({pile});\n" for pile in piles))
        self.target("1000 random 64-bit piles, `squares`",
                    self.stones("solve --moves squares", 5, self.save("piles", piles)),
                    "PARI/GP factoring them",
                    self.measure([shutil.which("gp") or "gp", "-q"], 5, str(factoring)), 1 / 3)

        drawer = [(coin, self.random.randint(1, 1000))
                  for coin in self.random.sample(range(1, 1000), 100)]
        stock = self.save("stock", [number for slot in drawer for number in slot])
        moves = ",".join(f"{coin}:{supply}" for coin, supply in drawer)
        self.target("100 coins with supplies, `table --max 1e6`",
                    self.stones(f"table --max 1e6 --moves {moves}", 5),
                    "textbook", self.textbook("knapsack 1000000", 3, stock), 4)

        test = self.save("test", [100] + [self.random.randint(1, 10**12) for _ in range(100)])
        self.target("100 piles up to 10^12, `2^k,factorials`, distinct",
                    self.stones("judge --moves 2^k,factorials --supply 1", 15, test),
                    "every subset", self.textbook("subsets", 15, test), 1)

    def easy_questions(self) -> None:
        print_header("question", "stones")
        for question in EASY_QUESTIONS:
            run = self.stones(question)
            self.missed += run.seconds > 1
            print_row(f"`{question}`", f"{run}{' MISSED' if run.seconds > 1 else ''}")

    def hard_questions(self) -> None:
        print_header("work", "stones")
        for count, bases in ((2000, "2,3"), (100, "3,5"), (40, "2,3,5")):
            piles = self.save("piles", self.large_piles(count))
            print_row(f"{count} random 64-bit piles, bases {bases}",
                      self.stones(f"solve --bases {bases}", 3, piles))
        for work in ("table --min 9007199254740982 --max 9007199254741087 --bases 5,4,2",
                     "solve 606724636763002316 --bases 1025,1026", "stats --max 1e9",
                     "find records --max 3e10", "find records --max 3e11"):
            print_row(f"`{work}`", self.stones(work, 1))

    def peer(self, python: str) -> None:
        model = [python, str(Path(__file__).with_name("cp_sat.py"))]
        piles = [str(10**12 + self.random.randrange(10**11)) for _ in range(3)]
        ours = [str(self.build / "stones"), "solve", piles[0]]
        if subprocess.check_output(model + piles[:1]) != subprocess.check_output(ours):
            sys.exit(f"CP-SAT and stones disagree on {piles[0]}")
        self.target("a pile near 10^12", typical([self.stones(f"solve {p}", 50) for p in piles]),
                    "CP-SAT", typical([self.measure(model + [p], 1) for p in piles]), 500)
        for coins in ("1000000007,1000000009", "1,335385647707,480627764962,691540429123",
                      "100003,100019,100043"):
            work, command = f"solve 1e18 --moves {coins}", model + [str(10**18), coins]
            theirs = subprocess.run(command, capture_output=True).stdout
            if theirs == subprocess.check_output([ours[0], *work.split()]):
                self.target(f"`{work}`", self.stones(work), "CP-SAT", self.measure(command, 1), 10)
            else:
                print_row(f"`{work}`", self.stones(work), "CP-SAT: no right answer in 60 s", "", "")

    def other_bases(self) -> None:
        piles = self.save("piles", self.large_piles(20))
        print_header("bases", "`stats --max 1e8`", "10^6 piles from 10^18",
                     "20 random 64-bit piles")
        for bases in OTHER_BASES:
            print_row(bases, *(self.stones(f"{work} --bases {bases}", 1, piles)
                               for work in ("stats --max 1e8", FAR_WINDOW, "solve")))

    def scaling(self) -> None:
        print_header("`stats --max-memory 32M` of", "10^8 piles", "10^9 piles", "time")
        for name, first in (("piles from 1", 1), ("piles from 10^12", 10**12)):
            short, long = (
                self.stones(f"stats --min {first} --max {first + size - 1} --max-memory 32M")
                for size in (10**8, 10**9))
            within = max(short.peak, long.peak) <= 32 << 20
            self.missed += not within
            verdict = "" if within else " OVER THE LIMIT"
            print_row(name, short, long, f"{long.seconds / short.seconds:.1f}×{verdict}")
        print_header("within a limit", "stones")
        for work, most in (("stats --max 2.5e6 --bases 1e9", 200),
                           ("stats --min 1e17 --max 1e17+1e8 --threads 200", 128)):
            run = self.stones(f"{work} --max-memory {most}M", 1)
            self.missed += run.peak > most << 20
            verdict = " OVER THE LIMIT" if run.peak > most << 20 else ""
            print_row(f"`{work} --max-memory {most}M`", f"{run}{verdict}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--cp-sat", metavar="PYTHON", help="full path of a Python with OR-Tools")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(arguments.build, Path(scratch))
        benchmark.default_game()
        benchmark.small_jobs()
        benchmark.beyond_powers()
        benchmark.hunts()
        benchmark.counts()
        if arguments.cp_sat:
            benchmark.peer(arguments.cp_sat)
        specialists = Specialists(arguments.build, Path(scratch))
        specialists.short_loops()
        benchmark.missed += specialists.missed + sweep_floor(arguments.build, 500)
        benchmark.missed += Parts(arguments.build, Path(scratch), arguments.cp_sat).run()
        benchmark.missed += Duels(arguments.build, Path(scratch)).run()
        benchmark.easy_questions()
        benchmark.hard_questions()
        benchmark.other_bases()
        benchmark.scaling()
    print_step_times(arguments.build)
    sweep(str(arguments.build / "stones"), 50)
    benchmark.missed += sweep_targets(str(arguments.build / "stones"), 60)
    return 1 if benchmark.missed else 0


if __name__ == "__main__":
    sys.exit(main())
