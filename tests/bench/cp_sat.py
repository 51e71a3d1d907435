"""The peer: prints the default game's fewest moves for one pile, by OR-Tools CP-SAT."""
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
    solver = cp_model.CpSolver()
    if solver.Solve(model) != cp_model.OPTIMAL:
        sys.exit("CP-SAT proved no optimum")
    return round(float(solver.ObjectiveValue()))


if __name__ == "__main__":
    print(fewest_moves(int(sys.argv[1])))
