"""Times whole processes, and holds them to targets."""
import os
import random
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from report import print_row

MB = 10**6


@dataclass
class Run:
    seconds: float
    peak: int

    def __str__(self) -> str:
        time = f"{self.seconds * 1000:.3g} ms" if self.seconds < 0.9995 else f"{self.seconds:.3g} s"
        return f"{time}, {self.peak / MB:.0f} MB"


def typical(runs: list[Run]) -> Run:
    return Run(statistics.median(run.seconds for run in runs), max(run.peak for run in runs))


class Timer:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.build = build
        self.scratch = scratch
        self.random = random.Random(1)
        self.missed = 0

    def measure(self, command: list[str], runs: int, stdin: str = os.devnull) -> Run:
        launcher = [str(self.build / "tests/measure"), str(runs), stdin]
        seconds, peak, _ = subprocess.check_output(launcher + command).split()
        return Run(float(seconds), int(peak))

    def stones(self, arguments: str, runs: int = 3, stdin: str = os.devnull) -> Run:
        return self.measure([str(self.build / "stones"), *arguments.split()], runs, stdin)

    def textbook(self, arguments: str, runs: int = 1, stdin: str = os.devnull) -> Run:
        return self.measure([str(self.build / "tests/textbook"), *arguments.split()], runs, stdin)

    def save(self, name: str, numbers: list[int]) -> str:
        path = self.scratch / name
        path.write_text("".join(f"{number}\n" for number in numbers))
        return str(path)

    def target(self, work: str, ours: Run, name: str, baseline: Run, least: float,
               max_peak: Optional[int] = None) -> None:
        speed = baseline.seconds / ours.seconds
        met = speed >= least and (max_peak is None or ours.peak <= max_peak)
        self.missed += not met
        goal = f"{least:.3g}×" + (f", {max_peak / MB:.0f} MB" if max_peak else "")
        print_row(work, ours, name if name == "D" else f"{name}: {baseline}",
                  f"{speed:.0f}×" if speed >= 10 else f"{speed:.2f}×",
                  goal if met else f"{goal} MISSED")
