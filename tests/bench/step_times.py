"""What a step costs in each method."""
import os
import re
import subprocess
from pathlib import Path

from report import print_header, print_row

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


def measure(build: Path, job: str) -> tuple[float, dict[str, int]]:
    """The processor's seconds, and the steps of each method."""
    command = [str(build / "tests/measure"), "1", os.devnull, str(build / "stones"), *job.split()]
    run = subprocess.run([*command, "--threads=1", "--explain"], capture_output=True, text=True,
                         check=True)
    steps = {name: int(count) for name, count in re.findall(r": (.*): .* (\d+) step", run.stderr)}
    return float(run.stdout.split()[2]), steps


def print_step_times(build: Path) -> None:
    print_header("method", "its share of the steps", "a step", "job, on one thread")
    for job in STEP_JOBS:
        runs = [measure(build, job) for _ in range(3)]
        seconds, by_method = min(runs, key=lambda run: run[0])
        total = sum(by_method.values())
        steps, method = max((steps, name) for name, steps in by_method.items())
        print_row(method, f"{steps / total:.0%}", f"{seconds / total * 1e9:.1f} ns", f"`{job}`")
