"""What a step costs in each method, and whether a job takes the same work at every run."""
import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Optional

from report import print_header, print_row
from sweep import KINDS, any_size

# In each job, one method takes nearly all the steps.
STEP_JOBS = [
    "stats --max 1e8 --bases 100,101",
    "stats --max 3e6 --moves 3:1e5,17:1e4,59:1e4,101:1e4,163:1e4,200:1e4",
    "stats --max 3e5 --length 30 --moves squares,cubes --moves 7..200",
    "stats --min 2^64-1000 --max 2^64-1 --max-memory 16M --length 19",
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
MOST_TIME_SPREAD = 1.5
MOST_MEMORY_SPREAD = 1.25

# Shorter jobs are mostly the start of the process, and longer ones make the sweep slow.
SWEPT_SECONDS = (0.05, 0.5)


def measure(build: Path, job: str, pause: float = 0) -> Optional[tuple[float, int]]:
    """The processor's seconds and the peak bytes; nothing if the job fails."""
    command = [str(build / "tests/measure"), "1", os.devnull, str(build / "stones"), *job.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          start_new_session=True) as process:
        if pause:
            time.sleep(0.02)
            os.killpg(process.pid, signal.SIGSTOP)
            time.sleep(pause)
            os.killpg(process.pid, signal.SIGCONT)
        figures = process.communicate()[0].split()
    return (float(figures[2]), int(figures[1])) if figures else None


def measure_or_exit(build: Path, job: str, pause: float = 0) -> tuple[float, int]:
    return measure(build, job, pause) or sys.exit(f"stones {job} failed")


def print_step_times(build: Path) -> None:
    print_header("method", "its share of the job's steps", "a step", "job, on one thread")
    for job in STEP_JOBS:
        told = subprocess.run([str(build / "stones"), *job.split(), "--threads=1", "--explain"],
                              capture_output=True, text=True, check=True).stderr
        work = [(int(steps), name) for name, steps in re.findall(r": (.*): .* (\d+) step", told)]
        total = sum(steps for steps, _ in work)
        seconds = min(measure_or_exit(build, f"{job} --threads=1")[0] for _ in range(3))
        steps, method = max(work)
        print_row(method, f"{steps / total:.0%}", f"{seconds / total * 1e9:.1f} ns", f"`{job}`")


def spreads(build: Path, job: str, pause: float) -> tuple[float, float]:
    """The most over the least, of time and of memory, in ten runs of each of three kinds."""
    runs = [measure_or_exit(build, job, seconds) for seconds in (0, pause) for _ in range(10)]
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            runs += [measure_or_exit(build, job) for _ in range(10)]
        finally:
            busy.kill()
    seconds, peaks = zip(*runs)
    return max(seconds) / min(seconds), max(peaks) / min(peaks)


def swept_jobs(build: Path, count: int) -> list[str]:
    dice = random.Random(3)
    jobs: list[str] = []
    while len(jobs) < count:
        work = dice.choice([f"path --tally {any_size(dice, 18)}", "stats --max 3e7",
                            "find records --max 1e8"])
        job = work + "".join(f" --moves={dice.choice(list(KINDS.values()))(dice)}"
                             for _ in range(dice.randint(1, 2)))
        run = measure(build, f"{job} --time-limit={SWEPT_SECONDS[1]}")
        if run and SWEPT_SECONDS[0] <= run[0] <= SWEPT_SECONDS[1]:
            jobs.append(job)
    return jobs


def steadiness(build: Path) -> int:
    """Returns how many targets are missed."""
    rows = [(f"`{job}`", [job], 2.0) for job in STEADY_JOBS]
    rows.append(("the worst of 12 jobs from the whole grammar", swept_jobs(build, 12), 0.3))
    missed = 0
    print_header("work", "processor time", "memory")
    for name, jobs, pause in rows:
        results = {job: spreads(build, job, pause) for job in jobs}
        cells = []
        for index, most in enumerate((MOST_TIME_SPREAD, MOST_MEMORY_SPREAD)):
            spread, job = max((result[index], job) for job, result in results.items())
            cells.append(f"{spread:.2f}×{' MISSED' if spread > most else ''}")
            if spread > most:
                missed += 1
                print("unsteady:", job, file=sys.stderr)
        print_row(name, *cells)
    return missed


if __name__ == "__main__":
    print_step_times(Path(sys.argv[1]))
    sys.exit(1 if steadiness(Path(sys.argv[1])) else 0)
