"""Times the program in turns with another build of it, and fails if it is slower on any job."""
import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

from benchmark import FAR_WINDOW, HUNTS, OTHER_BASES, Benchmark
from report import print_header, print_row
from timer import typical

NOISE = 0.95
# What a job may take besides. Defining the interface in CLI11 costs about half of it.
START_UP_SECONDS = 0.0003
SECONDS_PER_JOB = 5


def jobs(bench: Benchmark) -> list[tuple[str, str]]:
    """Arguments, and the file for standard input."""
    def piles(count: int) -> str:
        return bench.save(f"{count}-piles", bench.large_piles(count))

    twenty, hundred = piles(20), piles(100)
    without_input = [
        "solve 5", "solve 1e18 --moves 1,5,10,25,100", "solve 1034567890123",
        "path 13835058055282163711", "table --max 1e8 --csv", "table --max 1e6 --moves squares",
        "stats --max 1e9", "table --max 1e5 --count", "find records --max 3e10",
        "table --only 17.. --min 1.62e12 --max 1.621e12",
        "table --min 1e14 --max 1e14+1e10 --only 18..", "find records --max 3e11",
        "stats --max 1e9 --max-memory 32M",
        "table --min 9007199254740982 --max 9007199254741087 --bases 5,4,2",
        "stats --min 1e12 --max 1000100000000 --max-memory 32M",
        *(f"table --max 1e9 --only {hunt}" for _, _, hunt in HUNTS)]
    return [
        *((work, os.devnull) for work in without_input),
        ("judge", bench.contest_test(20)), ("judge", bench.contest_test(10**6)),
        ("solve", hundred), ("solve", piles(4000)), ("solve --moves fibonacci", piles(2000)),
        ("solve --bases 3,5", hundred), ("solve --bases 2,3,5", piles(40)),
        *((f"{work} --bases {bases}", stdin) for bases in OTHER_BASES
          for work, stdin in (("stats --max 1e8", os.devnull), (FAR_WINDOW, os.devnull),
                              ("solve", twenty)))]


def compare(bench: Benchmark, other: str, work: str, stdin: str) -> bool:
    """Prints a row, and says whether this build keeps up."""
    theirs = [other, *work.split()]
    seconds = bench.measure(theirs, 1, stdin).seconds + bench.stones(work, 1, stdin).seconds
    runs = max(1, int(0.05 / seconds))
    rounds = max(3, int(SECONDS_PER_JOB / runs / seconds))
    pairs = [(bench.stones(work, runs, stdin), bench.measure(theirs, runs, stdin))
             for _ in range(rounds)]
    speed = statistics.median(their.seconds / our.seconds for our, their in pairs)
    keeps_up = NOISE <= statistics.median(
        (their.seconds + START_UP_SECONDS) / our.seconds for our, their in pairs)
    print_row(f"`{work}`" + ("" if stdin == os.devnull else f", {Path(stdin).name}"),
              typical([pair[0] for pair in pairs]), typical([pair[1] for pair in pairs]),
              f"{speed:.2f}×{'' if keeps_up else ' SLOWER'}")
    return keeps_up


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that run.sh builds into")
    parser.add_argument("other", type=Path, help="the other build's program")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Benchmark(arguments.build, Path(scratch))
        print_header("work", "this build", "the other", "speed")
        verdicts = [compare(bench, str(arguments.other.resolve()), *job) for job in jobs(bench)]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
