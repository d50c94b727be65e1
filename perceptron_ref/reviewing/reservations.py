"""What careful people disagree on, and what is not judged. Right steps are then `unknown`, with the reason."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence

from .calling import role_of
from .conventions import Run
from .endings import counts_epochs, passes
from .evidence import Account
from .judge import as_points
from .loading import DEFINITIONS, names_in
from .trial import Trial
from .verdict import Review, reservation
from .weights import short_name


def steps_once(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """From zero, the first step of one rule may be that of another."""
    return None if any(len(run.steps) > 1 for run in runs) else reservation("it never takes a second one.")


def miscounts_epochs(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    if not counts_epochs(trial):
        return None
    watched = trial.watch(trial.tasks[0]._replace(epochs=1))
    run, recording = account.run(watched), watched.recording
    if run and passes(run) > 1:
        return reservation("given one epoch it makes more than one pass. Is its limit off by one?")
    if not (recording.error or (run and run.steps)) and passes(runs[0]) > 1:  # and so no limit on visits
        return reservation("given one epoch it makes no pass. Is its limit off by one?")
    return None


def cuts_fractions(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """Our other points are whole numbers, which would hide it."""
    if trial.has_own_points or trial.way.form.container == "int array":
        return None
    X, y = zip(*trial.tasks[0].points)
    watched = trial.watch(trial.tasks[0]._replace(points=as_points(([0.75 * x_j for x_j in x[:-1]] for x in X), y)))
    if watched.recording.error or account.run(watched):
        return None
    return reservation("only on whole numbers. Does `int`, or an array of integers, cut off a fraction?")


def never_resets(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """An error that only grows can pass a test for being small in the first epoch alone."""
    recording = trial.watched[1].recording
    tests = [text for place in recording.times if re.match(r"(if|while)\b.*[<>]", text := recording.text(place.line))]
    for variable, changes in recording.changes.items():
        name, values = short_name(variable), [change.values[0] for change in changes[1:] if len(change.values) == 1]
        only_grows = len(values) > 5 and values == sorted(values) and any(value % 1 for value in values)
        if only_grows and re.search("(?i)err|loss|cost|mse", name) and any(name in re.split(r"\W", t) for t in tests):
            return reservation(f"`{name}`, which decides when it stops, only grows. Is it summed afresh in each epoch?")
    return None


def in_source(tree: ast.AST) -> Review | None:
    """What no run shows, since it is never used, or is not a step."""
    definitions = [node for node in ast.walk(tree) if isinstance(node, DEFINITIONS)]
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    read = {node.attr for node in attributes if isinstance(node.ctx, ast.Load)}
    unused = ({node.attr for node in attributes} | names_in(tree, ast.Store) - names_in(tree, ast.Load)) - read
    for node in definitions:
        if isinstance(node, ast.FunctionDef):
            unused |= {parameter.arg for parameter in node.args.args} - names_in(node)
    if rates := sorted(name for name in unused if role_of(name) == "rate"):
        return reservation(f"it never uses its rate, `{rates[0]}`.")
    if voted := [node.name for node in definitions if re.search("(?i)(?<!pi)vot", node.name)]:
        return reservation(f"the votes of `{voted[0]}` are not judged. Does the last w get its vote, with its own b?")
    return None
