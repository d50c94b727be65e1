"""Right steps are not enough. What else a program must do."""

from __future__ import annotations

import linecache
import re
from collections.abc import Callable, Sequence
from itertools import permutations

from ..render.words import short
from .conventions import Run
from .endings import crashes_when_done, ends_unfinished, idles, ignores_limit, leaves_mistakes, skips_point
from .evidence import Account, wrong_at
from .predicting import wrong_prediction
from .reservations import cuts_fractions, miscounts_epochs, never_resets, steps_once
from .trial import BOLD, GENTLE, Trial
from .verdict import Review, fault
from .watching import Place, Recording
from .weights import is_named, short_name

POCKET = re.compile("pocket|best", re.I)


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
    line = recording.changes[variable][-1].line if in_slot else first_set(variable, recording)
    return wrong_at(recording, line, why, fault="bias-frozen")


def first_set(variable: str, recording: Recording) -> int | None:
    lines = enumerate(linecache.getlines(next(iter(recording.times)).filename), 1)
    sets = rf"[\w., ]*\b{re.escape(short_name(variable))}\b[\w., ]*=(?!=)"
    return next((number for number, line in lines if re.match(sets, line.lstrip())), None)


def ignores_rate(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    bold, gentle = runs[0].rule.eta, runs[1].rule.eta
    if "rate" not in trial.way.roles or account.reading.dual or abs(bold / gentle * GENTLE / BOLD - 1) < 1e-3:
        return None
    why = f"It does not obey its rate: given {BOLD} it steps at {short(bold)}, and given {GENTLE} at {short(gentle)}."
    recording = trial.first.recording
    line = recording.changes[account.reading.w[0].variable][-1].line
    return wrong_at(recording, line, why, fault="rate-ignored")


def shares_pocket(trial: Trial, account: Account, runs: Sequence[Run]) -> Review | None:
    """A pocket that is the weights themselves changes on the very lines that they do."""
    recording = trial.watched[1].recording
    vectors = [name for name, changes in recording.changes.items() if len(changes) > 4 and len(changes[-1].values) > 1]
    for pocket, weights in permutations(vectors, 2):
        if recording.changes[pocket][-3:] == recording.changes[weights][-3:] and is_pocket(recording, pocket, weights):
            why = f"`{short_name(pocket)}` is the weights themselves, so it moves with them. Put a copy in the pocket."
            return fault("pocket-not-copied", why)
    return None


def is_pocket(recording: Recording, name: str, weights: str) -> bool:
    """By its name, or because it is given the weights under a comparison that is not the one for a step."""
    if POCKET.search(short_name(weights)):
        return False
    gives = rf"\b{re.escape(short_name(name))} *= *(self\.)?{re.escape(short_name(weights))}\s*(#|$)"
    for place in recording.times:
        if re.search(gives, recording.text(place.line)):
            head = block_head(place)
            moves_there = head <= recording.changes[weights][-1].line <= place.line
            if re.match(r"if\b.*[<>]", recording.text(head)) and not moves_there:
                return True
    return bool(POCKET.search(short_name(name)))


def block_head(place: Place) -> int:
    """The line whose colon opens the block that this line is in."""
    own = linecache.getline(*place)
    for number in range(place.line, 0, -1):
        line = linecache.getline(place.filename, number).partition("#")[0]
        is_outside = line.strip() and line.find(line.strip()) < own.find(own.strip())
        if is_outside or (number == place.line and line.strip().startswith("if")):
            return number
    return place.line


def checks_for(trial: Trial) -> list[Callable[[Trial, Account, Sequence[Run]], Review | None]]:
    """In the order in which they are asked. The reservations come last, since a fault says more."""
    of_the_end = [] if trial.has_own_points else [ignores_limit, skips_point, leaves_mistakes]
    if trial.has_own_points or trial.way.form.replaces_typed:
        of_the_end.append(ends_unfinished)
    faults = [wrong_prediction, ignores_rate, *of_the_end, crashes_when_done, shares_pocket]
    return [*faults, idles, steps_once, miscounts_epochs, cuts_fractions, never_resets]
