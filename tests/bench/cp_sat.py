"""The peer, OR-Tools CP-SAT.

cp_sat.py PILE [COINS] prints the fewest moves. With no arguments it reads a question of parts.py
as JSON, and prints its answer and the seconds that it took.
"""
import json
import sys
import time

from ortools.sat.python import cp_model  # type: ignore


def fewest_moves(pile: int) -> int:
    model = cp_model.CpModel()
    most = 2 * pile.bit_length()
    turns = []
    taken = []
    for base in (2, 3):
        powers = [base**k for k in range(64) if base**k <= pile]
        times = [model.NewIntVar(0, min(most, pile // power), "") for power in powers]
        turns.append(sum(times))
        taken.append(sum(power * count for power, count in zip(powers, times)))
    model.Add(sum(taken) == pile)
    model.AddLinearConstraint(turns[0] - turns[1], 0, 1)
    model.Minimize(sum(turns))
    return minimum(model)


def fewest_coins(pile: int, coins: list[int]) -> int:
    model = cp_model.CpModel()
    times = [model.NewIntVar(0, pile // coin, "") for coin in coins]
    model.Add(sum(coin * count for coin, count in zip(coins, times)) == pile)
    model.Minimize(sum(times))
    return minimum(model, 60)


def lightest_bag(pile: int, is_at_most: bool, parts: list[list[int]], seconds: float) -> int:
    """Each part is a take, the most times that it is needed, and its weight."""
    model = cp_model.CpModel()
    times = [model.NewIntVar(0, most, "") for _, most, _ in parts]
    total = cp_model.LinearExpr.WeightedSum(times, [take for take, _, _ in parts])
    model.Add(total <= pile if is_at_most else total == pile)
    model.Minimize(cp_model.LinearExpr.WeightedSum(times, [weight for _, _, weight in parts]))
    solver = solved(model, seconds)
    return abs(sum(int(solver.Value(count)) * part[2] for count, part in zip(times, parts)))


def solved(model: cp_model.CpModel, seconds: float) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    status = solver.Solve(model)
    if status == cp_model.MODEL_INVALID:
        sys.exit("CP-SAT refuses the model")
    if status != cp_model.OPTIMAL:
        sys.exit("CP-SAT proved no optimum")
    return solver


def minimum(model: cp_model.CpModel, seconds: float = 600) -> int:
    return round(float(solved(model, seconds).ObjectiveValue()))


if __name__ == "__main__":
    if len(sys.argv) == 1:
        question = json.load(sys.stdin)
        start = time.perf_counter()
        print(lightest_bag(**question), time.perf_counter() - start)
    elif len(sys.argv) > 2:
        print(fewest_coins(int(sys.argv[1]), [int(coin) for coin in sys.argv[2].split(",")]))
    else:
        print(fewest_moves(int(sys.argv[1])))
