"""What a step costs in each method, and whether a job takes the same work at every run."""
import os
import random
import re
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from report import print_header, print_row
from sweep import KINDS, any_size

# In each job, one method takes nearly all the steps.
STEP_JOBS = [
    "stats --max 1e8 --bases 100,101",
    "stats --max 3e6 --moves 3:1e5,17:1e4,59:1e4,101:1e4,163:1e4,200:1e4",
    "stats --max 3e5 --length 30 --moves squares,cubes --moves 7..200",
    "stats --min 1e18 --max 1e18+300 --length 19",
    "solve 2^64-1 2^64-3 2^63+5 --bases 2,3,5",
    "solve 2^64-1 2^64-3 2^63+5 --bases 100,101",
    "solve 1e18+5 1e18+7 1e18+9 --moves fibonacci --moves 3^k",
    "solve 1e13+4 1e14+4 1e14+13 --moves cubes",
    "path 17416350254661544701 --tally --moves 1000000295,1000000433,1000000613",
    "stats --max 3e8",
    "stats --min 1e12 --max 1e12+2e8",
    "table --max 3e8 --only 5.. --moves k*(k+1)*(k+2)/6",
    "table --min 1.62e12 --max 1.622e12 --only 17..",
]

STEADY_JOBS = [
    "path 17416350254661544701 --tally --moves 1000000295,1000000433,1000000613",
    "find records --max 3e10 --threads 1",
    "find records --max 3e9",
]
MOST_WORK_SPREAD = 1.5
MOST_MEMORY_SPREAD = 1.25

# Shorter jobs are mostly the start of the process, and longer ones make the sweep slow.
SWEPT_SECONDS = (0.05, 0.5)


@dataclass
class Cost:
    seconds: float  # Of the processor.
    peak: int
    steps: dict[str, int]


def measure(build: Path, command: str, pause: float = 0) -> Optional[Cost]:
    """Nothing if the command fails."""
    launcher = [str(build / "tests/measure"), "1", os.devnull]
    program, *arguments = command.split()
    with subprocess.Popen([*launcher, str(build / program), *arguments], stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        if pause:
            time.sleep(0.02)
            os.killpg(process.pid, signal.SIGSTOP)
            time.sleep(pause)
            os.killpg(process.pid, signal.SIGCONT)
        figures, told = process.communicate()
    if not figures:
        return None
    _, peak, seconds = figures.split()
    steps = {name: int(count) for name, count in re.findall(r": (.*): .* (\d+) step", told)}
    return Cost(float(seconds), int(peak), steps)


def cost_of(build: Path, command: str, pause: float = 0) -> Cost:
    return measure(build, command, pause) or sys.exit(f"{command} failed")


def print_step_times(build: Path) -> None:
    print_header("method", "its share of the steps", "a step", "job, on one thread")
    for job in STEP_JOBS:
        runs = [cost_of(build, f"stones {job} --threads=1 --explain") for _ in range(3)]
        total = sum(runs[0].steps.values())
        steps, method = max((steps, name) for name, steps in runs[0].steps.items())
        nanoseconds = min(run.seconds for run in runs) / total * 1e9
        print_row(method, f"{steps / total:.0%}", f"{nanoseconds:.1f} ns", f"`{job}`")


def spreads(build: Path, job: str, pause: float) -> list[float]:
    """The most over the least in ten runs each, idle, paused and beside a busy process: of steps,
    memory, time, and the time of a loop that does the same work at every run."""
    def ten_runs(pause: float) -> list[tuple[float, ...]]:
        pairs = [(cost_of(build, f"stones {job} --explain", pause),
                  cost_of(build, "tests/textbook fill 1000000")) for _ in range(10)]
        return [(sum(run.steps.values()) + 1, run.peak, run.seconds, loop.seconds)
                for run, loop in pairs]

    runs = ten_runs(0) + ten_runs(pause)
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            runs += ten_runs(0)
        finally:
            busy.kill()
    return [max(figures) / min(figures) for figures in zip(*runs)]


def swept_jobs(build: Path, count: int) -> list[str]:
    dice = random.Random(3)
    jobs: list[str] = []
    while len(jobs) < count:
        work = dice.choice([f"path --tally {any_size(dice, 18)}", "stats --max 3e7",
                            "find records --max 1e8"])
        job = work + "".join(f" --moves={dice.choice(list(KINDS.values()))(dice)}"
                             for _ in range(dice.randint(1, 2)))
        run = measure(build, f"stones {job} --time-limit={SWEPT_SECONDS[1]}")
        if run and SWEPT_SECONDS[0] <= run.seconds <= SWEPT_SECONDS[1]:
            jobs.append(job)
    return jobs


def steadiness(build: Path) -> int:
    """Returns how many targets are missed."""
    rows = [(f"`{job}`", [job], 2.0) for job in STEADY_JOBS]
    rows.append(("the worst of 12 jobs from the whole grammar", swept_jobs(build, 12), 0.3))
    missed = 0
    print_header("work", "steps", "memory", "processor time", "the plain loop's", "target")
    for name, jobs, pause in rows:
        results = {job: spreads(build, job, pause) for job in jobs}
        unsteady = [job for job, (steps, memory, seconds, noise) in results.items()
                    if max(steps, seconds / noise) > MOST_WORK_SPREAD
                    or memory > MOST_MEMORY_SPREAD]
        for job in unsteady:
            print("unsteady:", job, file=sys.stderr)
        missed += len(unsteady)
        print_row(name, *(f"{max(figures):.2f}×" for figures in zip(*results.values())),
                  "MISSED" if unsteady else "met")
    return missed


if __name__ == "__main__":
    print_step_times(Path(sys.argv[1]))
    sys.exit(1 if steadiness(Path(sys.argv[1])) else 0)
