"""What can still be said of a program that no convention and no known fault explains."""

from __future__ import annotations

import inspect
import re
from collections.abc import Sequence

from ..textbook import dot
from .calling import TRAINS, Call, role_of
from .conventions import Run, run_of
from .evidence import View, Watched, first_wrong_step, wrong_at
from .judge import NOISE, PERCEPTRONS, Point, Vector, likely_rates, nearest
from .trial import BOLD, Trial
from .verdict import OTHERWISE, Review
from .watching import Recording
from .weights import fixed_numbers, is_named, short_name

ONLY_IN_PYTHON_2 = ("reduce", "unicode", "long", "file", "cmp", "basestring")


def suspicion(trials: Sequence[Trial], source: str) -> Review:
    if not trials:
        return Review("unknown", f"It takes no data. {OTHERWISE}")
    trials = [one for one in trials if not inspect.isclass(one.way.calls[-1].function)] or trials
    sure = [one for one in trials if not one.way.guessed and is_trainer(one.way.calls)]
    whole = [one for one in sure if not one.way.form.one_by_one]
    if found := fault_in_steps([one for one in whole if not one.first.recording.error]):
        return found
    last = furthest(sure or trials)
    if not last.error:
        return Review("unknown", f"It runs, but no variable moves as the weights of a known rule do. {OTHERWISE}")
    error = f"{type(last.error).__name__}: {str(last.error).rstrip('. ')[:200]}"
    if sure and (is_misspelt(last.error, source) or is_misfit(whole)):
        return wrong_at(last, last.error_line, f"It crashes with {error}.", fault="crash")
    where = f" at line {last.error_line}" if last.error_line else ""
    return Review("unknown", f"No way to call it was found. The best try ended{where} with {error}. {OTHERWISE}")


def fault_in_steps(ran: Sequence[Trial]) -> Review | None:
    moved = [one for one in ran if one.first.views]
    return next(filter(None, map(unnamed_fault, moved[:6])), None) or never_moves(ran)


def is_trainer(calls: Sequence[Call]) -> bool:
    """Whether its names claim that it trains by one of our rules."""
    names = [call.function.__name__ for call in calls]
    return bool(TRAINS.search(names[-1])) and not re.search("(?i)hebb|multi|winnow|svm", " ".join(names))


def furthest(trials: Sequence[Trial]) -> Recording:
    return max((trial.first.recording for trial in trials), key=lambda one: (not one.error, len(one.times)))


def is_misspelt(error: BaseException, source: str) -> bool:
    """Whether it needs a name, or an attribute of its own, that the file never gives a value."""
    if not source or re.search(r"import\s+\*|%run|%pylab|setattr|__dict__|globals\(", source):
        return False
    if name := re.match(r"name '(\w+)' is not defined", str(error)):
        given = rf"\b{name[1]}\b[\w, )]*(=(?!=)|\bin\b)|\b(def|class|as|import[\w, ]*)\s+{name[1]}\b"
        return name[1] not in ONLY_IN_PYTHON_2 and not re.search(given, source)
    if name := re.match(r"'(\w+)' object has no attribute '(\w+)'", str(error)):
        is_plain_class = re.search(rf"class {name[1]}(\((object)?\))?\s*:", source)
        return bool(is_plain_class) and not re.search(rf"\b{name[2]}\b[\w., ]*=(?!=)", source)
    return False


def is_misfit(trials: Sequence[Trial]) -> bool:
    """Whether it makes weights to fit the data, whatever their size, and then always trips in its first pass."""
    fitted = [trial for trial in trials if weights_in(trial)]
    if not {2, 4} <= {trial.way.form.features for trial in fitted} or any(
        t.way.form.container == "frame" for t in trials
    ):
        return False
    last = furthest(fitted)
    in_first_pass = max(map(len, last.times.values())) < len(fitted[0].first.points)
    return in_first_pass and (isinstance(last.error, IndexError) or "shapes" in str(last.error))


def weights_in(trial: Trial) -> list[str]:
    """The variables that have the name and the size of the weights."""
    columns, changes = trial.way.form.columns, trial.first.recording.changes
    return [name for name in changes if is_named(name, "weights") and len(changes[name][-1].values) - columns in (0, 1)]


def never_moves(ran: Sequence[Trial]) -> Review | None:
    values = [change.values for one in ran for name in weights_in(one) for change in one.first.recording.changes[name]]
    visits = [len(times) // len(one.first.points) for one in ran for times in one.first.recording.times.values()]
    if not values or any(map(any, values)) or not any(visits):
        return None
    why = "Its weights never leave zero. There every score is 0, so a test such as y*z < 0 never holds: test y*z <= 0."
    return Review("wrong", why, fault="tie-ignored")


def unnamed_fault(trial: Trial) -> Review | None:
    """Whole multiples of a fixed rate come only from a hard threshold, so such steps must be a perceptron's."""
    watched, recording = trial.first, trial.first.recording
    rows = watched.rows(*watched.likeliest[0])
    moves = [new - old for before, after in zip(rows, rows[1:]) for old, new in zip(before.state, after.state)]
    rates = (
        [BOLD] if "rate" in trial.way.roles else [1, *(number for number in fixed_numbers(recording) if number >= 1e-3)]
    )
    whole = [rate for rate in rates if all(abs(move / rate - round(move / rate)) < 1e-4 for move in moves)]
    if (
        not whole
        or not is_named(watched.likeliest[0].reading.w[0].variable, "weights")
        or recording.mentions("batch|kernel|classes")
    ):
        return None
    if watched.likeliest[0].reading.dual and role_of(short_name(watched.likeliest[0].reading.w[0].variable)):
        return None  # a w that has one value a point by chance
    runs = {view: closest_perceptron(watched, view, whole[0]) for view in watched.likeliest}
    view = min(runs, key=lambda view: len(runs[view].slips) / len(runs[view].steps))
    if runs[view].rule.is_batch and all(has_tie(watched.points, step.before.state) for step in runs[view].slips):
        return None  # rounding may have decided those ties either way
    states = [row.state for row in runs[view].rows]
    if all(step.right or step.after.state in states[:number] for number, step in enumerate(runs[view].steps)):
        return None  # it only went back to an earlier state, as a pocket or a second run does
    return first_wrong_step(view.reading, recording, runs[view], "A step follows no convention of the perceptron.")


def has_tie(points: Sequence[Point], state: Vector) -> bool:
    return any(abs(dot(state, x)) < NOISE for x, _ in points)


def closest_perceptron(watched: Watched, view: View, rate: float) -> Run:
    points, rows = watched.points, watched.rows(*view)
    forms = [form._replace(bias=bool(view.reading.b)) for form in PERCEPTRONS]
    fits = (nearest(form, points, rows, [rate, *likely_rates(form, points, rows)]) for form in forms)
    return run_of(max(fits, key=lambda fit: fit.right).rule, points, rows)
