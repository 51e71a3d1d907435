"""The peer: cp_sat.py PILE [COINS] prints the fewest moves, by OR-Tools CP-SAT."""
import sys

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


def minimum(model: cp_model.CpModel, seconds: float = 600) -> int:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    if solver.Solve(model) != cp_model.OPTIMAL:
        sys.exit("CP-SAT proved no optimum")
    return round(float(solver.ObjectiveValue()))


if __name__ == "__main__":
    if len(sys.argv) > 2:
        print(fewest_coins(int(sys.argv[1]), [int(coin) for coin in sys.argv[2].split(",")]))
    else:
        print(fewest_moves(int(sys.argv[1])))
