"""Right steps are not enough. What else a program must do."""

from __future__ import annotations

import linecache
import re
from collections.abc import Callable, Sequence
from itertools import product

from ..render.words import short
from .calling import role_of
from .conventions import Run, tie_and_order
from .evidence import Account, Watched, wrong_at
from .faults import mistake_text
from .trial import BOLD, ENDLESS, GENTLE, LONG, SHORT, Trial
from .verdict import Review
from .watching import Place, Recording
from .weights import is_named, numbers_of, short_name

OWN_STOP = r"tol|eps|thresh|patien|early|precis|accura|improv|(min|max|target)_?(err|loss|cost)|error_?rate"


def fault(name: str, message: str) -> Review:
    return Review("wrong", message, fault=name)


def frozen_bias(account: Account, run: Run, recording: Recording, given_ones: bool = False) -> Review | None:
    """A b that stays where it is. To have none, or a threshold, or a switch for b, is a convention."""
    reading = account.reading
    still = [name for name in recording.changes if is_named(name, "bias")]
    still = [name for name in still if {change.values for change in recording.changes[name]} == {(-reading.shift,)}]
    in_slot = reading.b and not run.rule.bias
    if not (in_slot or (still and (given_ones or not reading.b))) or recording.mentions(r"[a-z]_?(bias|intercept)"):
        return None
    variable = reading.b.variable if reading.b and in_slot else still[0]
    why = f"It never moves b, in `{short_name(variable)}`. Give b the step of a weight whose feature is always 1."
    return wrong_at(recording, recording.changes[variable][-1].line, why, fault="bias-frozen")


def ignores_rate(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    bold, gentle = runs[0].rule.eta, runs[1].rule.eta
    if "rate" not in trial.way.roles or account.reading.dual or abs(bold / gentle * GENTLE / BOLD - 1) < 1e-3:
        return None
    why = f"It does not obey its rate: given {BOLD} it steps at {short(bold)}, and given {GENTLE} at {short(gentle)}."
    recording = trial.first.recording
    line = recording.changes[account.reading.w[0].variable][-1].line
    return wrong_at(recording, line, why, fault="rate-ignored")


def passes(run: Run) -> int:
    """How many passes the steps need at least."""
    pairs = list(zip(run.visited, run.visited[1:]))
    if not run.visited:
        return len(run.steps)
    if tie_and_order([run])[1] == "cyclic":
        return 1 + sum(later < earlier for earlier, later in pairs)
    return 1 + sum(later != earlier for earlier, later in pairs) // len(run.points)


def ignores_limit(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """No plane separates the first two problems, so only the limit can end them."""
    brief, long = (watched.recording for watched in trial.watched[:2])
    if "epochs" not in trial.way.roles or long.time > 1.25 * brief.time:
        return None
    if passes(runs[0]) > SHORT + 1:
        return fault(
            "epochs-ignored", f"It does not obey its limit: given {SHORT} epochs, it makes more passes than that."
        )
    if (
        passes(runs[1]) == 1
        and len(runs[1].steps) <= len(runs[1].points)
        and not long.cut_short
        and counts_epochs(trial)
    ):
        return early_stop(long, f"It stops after one pass, though given {LONG} epochs. Is a return inside the loop?")
    return None


def early_stop(recording: Recording, message: str) -> Review:
    if recording.mentions(OWN_STOP):
        return Review("unknown", "Its steps are right, but it stops by a test of its own while points are still wrong.")
    return fault("stops-early", message)


def skips_point(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    n, visited = len(runs[0].points), [i for run in runs for i in run.visited]
    missed = set(range(n)) - set(visited)
    needed = missed if runs[0].rule.is_adaline else missed & {i for run in runs[2:] for i in run.left_wrong}
    if not (visited and needed):
        return None
    if (
        missed in ({0}, {n - 1})
        and len(visited) > 8 * n
        and not trial.first.recording.mentions("split|valid|_val|test")
    ):
        return fault(
            "skips-point",
            f"It never learns from the {'first' if 0 in missed else 'last'} point. Check the loop's range.",
        )
    return Review("unknown", f"Its steps are right, but it never learned from {len(missed)} of the {n} points.")


def counts_epochs(trial: Trial) -> bool:
    """Whether what it was given as epochs limits the passes, and is not a limit on updates or a number to print."""
    lines = [linecache.getline(*place) for place in trial.first.recording.times]
    tests = " ".join(line for line in lines if re.search(r"\b(for|while|if)\b", line))
    names = [name for name in re.findall(r"\w+", tests) if "update" not in name.lower()]
    is_tested = not any(lines) or "epochs" in map(role_of, names)
    return "epochs" in trial.way.roles and is_tested


def rounds(watched: Watched, run: Run) -> dict[Place, int]:
    """How often each loop around the first step came round."""
    recording, began = watched.recording, run.steps[0].after.line or 0
    visits = {loop: recording.times[loop] for loop in recording.loops}
    return {loop: len(times) - 1 for loop, times in visits.items() if times[0] < began <= times[-1]}


def whiles(recording: Recording) -> list[list[int]]:
    """For each `while`, the times at which it was reached."""
    return [times for place, times in recording.times.items() if recording.text(place.line).startswith("while")]


def whiles_once(watched: Watched, run: Run) -> bool:
    """Whether it has a `while` that is meant to repeat its pass, and never does."""
    began = run.steps[0].after.line or 0
    ends_at_once = any(len(times) <= 2 and times[0] < began for times in whiles(watched.recording))
    return passes(run) == 1 < len(run.steps) and ends_at_once


def leaves_mistakes(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """A perceptron may leave a separable problem unsolved only when its budget is spent."""

    def spent(watched: Watched, run: Run) -> set[tuple[object, int]]:
        return {("updates", len(run.steps)), *rounds(watched, run).items()}

    for task, watched, run in list(zip(trial.tasks, trial.watched, runs))[2:]:
        if run.rule.is_adaline or not run.left_wrong:
            continue
        if counts_epochs(trial):
            watched = trial.watch(task._replace(epochs=ENDLESS))
            run = account.run(watched) or run
        elif spent(watched, run) & spent(trial.watched[1], runs[1]) and not whiles_once(trial.watched[1], runs[1]):
            continue  # as on the problem that has no solution, so its budget is fixed
        if run.left_wrong and not watched.recording.cut_short:
            why = "It stops while a point is still wrong. Go on until a whole pass makes no update."
            return early_stop(watched.recording, f"{why}\n{mistake_text(run.points, run.rows[-1].state)}")
    return None


def crashes_when_done(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """As when it draws a mistake from a list that has become empty."""
    for watched, run in zip(trial.watched, runs):
        recording = watched.recording
        ran_before = (
            isinstance(recording.error, (LookupError, ValueError)) and recording.visits(recording.error_line) > 1
        )
        if ran_before and run.steps and not run.left_wrong:
            why = f"Once every point is right, it crashes with {type(recording.error).__name__}: {recording.error}"
            return wrong_at(recording, recording.error_line, why, fault="crash")
    return None


def idles(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """Round after round without an update: while a point is wrong, or with nothing that would ever end it."""
    for watched, run in zip(trial.watched, runs):
        recording, loops = watched.recording, rounds(watched, run) if run.steps else {}
        if run.rule.is_adaline or run.rule.margin or not loops:
            continue
        outer = min(loops, key=lambda loop: recording.times[loop][0])
        idle = sum(time > (run.rows[-1].line or 0) for time in recording.times[outer])
        if run.left_wrong and idle > 10 * len(run.points):
            return Review("unknown", "Its steps are right, but it passes over a wrong point again and again.")
        has_limit = max(numbers_of(recording), default=0) >= max(10, loops[outer])
        in_while = any(times[0] <= recording.times[outer][0] for times in whiles(recording))
        if in_while and recording.cut_short and idle > 2 and not (run.left_wrong or has_limit):
            return Review(
                "unknown", "Its steps are right, but it goes on when every point is right. Does it ever stop?"
            )
    return None


def shares_pocket(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """A pocket that is the weights themselves changes on the very lines that they do."""
    recording = trial.watched[1].recording
    pockets = [name for name in recording.changes if re.search("pocket|best", short_name(name), re.I)]
    for pocket, other in product(pockets, recording.changes.keys() - pockets):
        moves = recording.changes[pocket][1:]
        if len(moves) > 3 and len(moves[-1].values) > 1 and moves[-3:] == recording.changes[other][-3:]:
            why = f"`{short_name(pocket)}` is the weights themselves, so it moves with them. Put a copy in the pocket."
            return fault("pocket-not-copied", why)
    return None


def ends_unfinished(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """Its own points may have no solution. So it may leave some wrong, after a number of rounds that it names."""
    run, watched, n = runs[-1], trial.watched[-1], len(runs[-1].points)
    missed = set(range(n) if run.rule.is_adaline else run.left_wrong) - set(run.visited)
    if missed and len(run.visited) > 8 * n:
        return Review("unknown", "Its steps are right, but it never learns from some of its points.")
    if watched.recording.cut_short:
        return None
    if run.rule.is_adaline:
        return Review("unknown", "Its steps are right, but it makes only one pass.") if passes(run) == 1 else None
    limits = {number + off for number in numbers_of(watched.recording) for off in (-1, 0, 1)}
    if run.left_wrong and not (limits - {0, 1, n}) & set(rounds(watched, run).values()):
        return Review("unknown", "Its steps are right, but it ends while a point is still wrong.")
    return None


def checks_for(trial: Trial) -> list[Callable[[Trial, Account, Sequence[Run]], Review | None]]:
    of_the_end = [ends_unfinished] if trial.has_own_points else [ignores_limit, skips_point, leaves_mistakes]
    return [ignores_rate, *of_the_end, crashes_when_done, idles, shares_pocket]
