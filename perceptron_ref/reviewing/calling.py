"""The ways in which a program might want to be called. They are tried one after another."""

from __future__ import annotations

import dis
import inspect
import linecache
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import islice, product
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from .judge import Point, Vector
from .watching import numbers_in

# What a name stands for. The first pattern that matches the whole name, in snake case, decides.
ROLES = {
    "switch": r".*(verbose|plot|debug|show|print|draw|display|visual|shuffle).*",
    "file": r".*(file|path).*|fname|url",
    "seed": r".*(seed|random_state).*",
    "activation": r".*(activ|ativa|func).*",
    "epochs": r"(?!.*(chang|improv|batch|tol)).*(epoc|epoq|iter|passes|loops|rounds|cycles|steps).*"
    r"|max_?(it|t|updates)|times",
    "rate": r"(?!.*(set|data|sampl|exampl|input|label)).*(learn|aprend|taxa|tasa).*"
    r"|_?(l?_?rate|eta|lr|l_r)\d?_?|step_?size",
    "size": r"((n|nb|no|num|number)_?(of_?)?|len_)(in|inputs?|features?|dims?|weights|attributes)|dim.*"
    r"|(input|feature|weight|in)s?_?(size|dim|num|count|len|length).*",
    "count": r"(n|nb|no|num|number)_?(of_?)?(samples|points|examples|rows)",
    "zero": r"(?!.*(epoch|iter))(.*_)?(tol|tolerance|eps|epsilon|err|error|mse|precision)(_.*)?",
    "one": r"(n|nb|no|num|number)_?(of_?)?(out|outputs?|neurons)|outputs?_?(size|dim|num).*",
    "weights": r"(init(ial)?_?)?(w|ws|weights?|wts?|pesos?|poids|coef+s?|coefficients)(_?(init|vec|vector|0))?_?",
    "bias": r"(init(ial)?_?)?(b|bias|intercept|sesgo|vies|biais)(_?(init|0))?_?",
    "feature": r"(x|in|input|feature)_?[12]",
    "y": r"(.*_)?ys?(_.*|train|test|data)?|.*(label|lable|target|desired|expected|output|answer|class).*",
    "X": r"(.*_)?x[si]?(_.*|train|test|data)?|.*(data|input|feature|sample|example|point|pattern|row|train|test).*",
}
GUESSES = ("X", "y", "rate", "epochs", "size", "global", "count", "one", "zero", "weights", "activation")
LIKELY = {"alpha": "rate", "step": "rate", "d": "size", "theta": "zero", "threshold": "zero", "tol": "zero"}
COUNTED = {"X": "size", "y": "one", "weights": "size"}
OF_FRAMES = {"iloc", "loc", "columns", "iterrows", "itertuples"}
MOST_BINDINGS = 60
TRAINS = re.compile(
    r"fit|train|learn|trein|trenin|entren|entrain|perce?p|adaline|pla(?![a-z])|pocket|sgd|descent|optimi", re.I
)
PREPARES = re.compile(r"fit$|_?init(?!__)|set_?(data|train)|load|.*forward|predict$", re.I)


@cache
def role_of(name: str) -> str | None:
    snake = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
    return next((role for role, pattern in ROLES.items() if re.fullmatch(pattern, snake)), None)


class Task(NamedTuple):
    """What a program is asked to learn, and how."""

    points: Sequence[Point]
    rate: float
    epochs: int


class Activation:
    """The step function, whether it is called itself or through a method of any name."""

    def __init__(self, low: int) -> None:
        self.low = low

    def __call__(self, z: Any) -> Any:
        return (z >= 0) * (1 - self.low) + self.low

    def __getattr__(self, name: str) -> Activation:
        return self


class Form(NamedTuple):
    """The shape in which a program takes its data."""

    layout: str = "apart"  # or "transposed", "label last", "label first", "pairs" or "both"
    container: str = "list"  # or one of the others in `containers`
    features: int = 2
    one_by_one: bool = False
    spare: int = 0  # 1 if the sizes and weights that it is given leave a slot for b, and -1 if it adds one itself
    low: int = -1  # the lower label
    ones: str = ""  # "first" or "last", if the caller adds a column of ones
    one: float = 1.0  # or -1, the input of a threshold
    moved_start: bool = False  # its own start was changed, and so is not to be reported

    @property
    def columns(self) -> int:
        return self.features + bool(self.ones)

    def pack(self, values: Any, are_labels: bool = False) -> Any:
        if self.container == "list":
            return values
        array = import_module("numpy").array(values, int if are_labels or self.container == "int array" else float)
        if self.container == "frame":
            return getattr(import_module("pandas"), "DataFrame" if array.ndim == 2 else "Series")(array)
        if self.container in ("column", "matrix") and are_labels:
            array = array.reshape(-1, 1)
        return import_module("numpy").asmatrix(array) if self.container == "matrix" else array

    def row(self, x: Vector) -> list[float]:
        return {"": [*x[:-1]], "first": [self.one, *x[:-1]], "last": [*x[:-1], self.one]}[self.ones]

    def data(self, points: Sequence[Point]) -> dict[str, Any]:
        rows, labels = [self.row(x) for x, _ in points], [max(y, self.low) for _, y in points]
        layouts: dict[str, Callable[[], Any]] = {
            "apart": lambda: self.pack(rows),
            "transposed": lambda: self.pack(rows).T,
            "label last": lambda: self.pack([[*row, label] for row, label in zip(rows, labels)]),
            "label first": lambda: self.pack([[label, *row] for row, label in zip(rows, labels)]),
            "pairs": lambda: [(self.pack(row), label) for row, label in zip(rows, labels)],
            "both": lambda: (self.pack(rows), self.pack(labels, True)),
        }
        y = self.pack(labels, True)
        return {"X": layouts[self.layout](), "y": y.T if self.layout == "transposed" else y}

    def values(self, task: Task) -> dict[str, Any]:
        """A value for each role."""
        size = self.columns + self.spare
        weights = self.pack([0.5, -0.25, 0.75, -0.5, 0.25, 1.0][:size])
        return {
            **self.data(task.points),
            **{"rate": task.rate, "epochs": task.epochs, "size": size, "count": len(task.points)},
            **{"switch": False, "seed": 1, "one": 1, "zero": 0, "bias": 1.0, "file": "data.csv"},
            "weights": weights.reshape(-1, 1) if self.container == "column" else weights,
            "activation": Activation(self.low),
        }


class Call(NamedTuple):
    function: Any  # a class, one of its methods, or a plain function
    roles: Mapping[str, str]  # of the parameters that are given a value

    def arguments(self, values: Mapping[str, Any], names: Mapping[str, Any]) -> dict[str, Any]:
        def value(name: str, role: str) -> Any:
            if role == "mode":
                return modes(self.function, name)[0]
            if role == "feature":
                return values[role][int(name[-1]) - 1]
            return names[name] if role == "global" else values[role]

        return {name: value(name, role) for name, role in self.roles.items()}


class Way(NamedTuple):
    calls: Sequence[Call]
    form: Form
    guessed: bool  # some parameter was bound by trial

    @property
    def roles(self) -> set[str]:
        return {role for call in self.calls for role in call.roles.values()}

    def train(self, task: Task, names: Mapping[str, Any], made: list[Any]) -> None:
        """Train on the task. The object, if there is one, is put in `made` even if training never returns."""
        values, calls = self.form.values(task), self.calls
        if "feature" in self.roles:
            values["feature"] = [self.form.pack([x[j] for x, _ in task.points]) for j in (0, 1)]
        if inspect.isclass(calls[0].function):
            made.append(calls[0].function(**calls[0].arguments(values, names)))
            calls = calls[1:]
        each = zip(values["X"], values["y"], task.points) if self.form.one_by_one else ()
        visits = [{"X": x, "y": y, "feature": point.x} for x, y, point in each]
        if self.form.container == "column" and self.form.layout == "apart":
            visits = [{**visit, "X": visit["X"].reshape(-1, 1)} for visit in visits]
        for visit in visits * min(task.epochs, 30) or [{}]:
            for call in calls:
                function = getattr(made[0], call.function.__name__) if made else call.function
                result = function(**call.arguments({**values, **visit}, names))
                values.update(handed_back(result, values) if visit else {})


def handed_back(result: Any, values: Mapping[str, Any]) -> dict[str, Any]:
    """The new w, or w and b, from a function that makes one step."""
    parts = result if isinstance(result, tuple) else (result,)
    fits = parts and len(numbers_in(parts[0], 9) or ()) == len(values["weights"])
    return dict(zip(("weights", "bias"), parts)) if fits else {}


def parameters(function: Any) -> list[inspect.Parameter]:
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        one
        for one in listed
        if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY) and one.name not in ("self", "cls")
    ]


def modes(function: Any, parameter: str) -> list[str]:
    """The words that it compares this parameter with."""
    code = getattr(function, "__code__", None)
    lines = [linecache.getline(code.co_filename, line) for _, line in dis.findlinestarts(code) if line] if code else []
    return re.findall(rf"""\b{parameter} *== *['"](\w+)""", " ".join(lines))


def named_roles(function: Any) -> dict[str, str | None]:
    """The role of each parameter that must or should be given, or None where its name does not tell."""
    roles, has_rate = {}, any(role_of(parameter.name) == "rate" for parameter in parameters(function))
    for parameter in parameters(function):
        role, default = role_of(parameter.name), parameter.default
        is_number = type(default) in (int, float) and default > 0
        if is_number and default <= 1 and LIKELY.get(parameter.name) == "rate" and not has_rate:
            role = "rate"  # or a fault in its use would hide behind a default of 1
        wanted = role in ("rate", "epochs", "size") if is_number else default is None and role in ("X", "y", "size")
        is_placeholder = type(default) is list and not any(default)
        if (
            default is parameter.empty
            or is_placeholder
            or (wanted and not re.search("test|val|dev$|decay|min_", parameter.name))
        ):
            roles[parameter.name] = role
    return roles


def bindings(plan: Sequence[Any], names: Mapping[str, Any], with_data: bool) -> Iterator[tuple[list[Call], bool]]:
    """Bind by name, and then by trial. Each binding comes with whether more than X and y was guessed."""
    named = [(function, name, role) for function in plan for name, role in named_roles(function).items()]
    taken = {role for function, _, role in named if role not in COUNTED or not inspect.isclass(function)}
    taken |= {"X"} if "feature" in taken else set()
    has_x = any(role in ("X", "feature") for _, _, role in named)

    def options(number: int) -> list[str]:
        function, name, role = named[number]
        if callable(names.get(name)) and role == "activation":
            return ["global"]
        if role:  # a constructor's `inputs` may be how many there are
            return [role, COUNTED[role]] if role in COUNTED and inspect.isclass(function) else [role]
        if modes(function, name):
            return ["mode"]
        free = [role for role in GUESSES if role not in taken and (role != "global" or name in names)]
        likeliest = LIKELY.get(name) or ("global" if callable(names.get(name)) else "y" if has_x else None)
        follows_x = number and named[number - 1][2] in ("X", "feature", "X" if "X" in taken else None)
        may_be_y = follows_x or name.lower() in ("d", "t")  # desired, or target
        return sorted((role for role in free if role != "y" or may_be_y), key=lambda role: role != likeliest)

    for picked in islice(product(*map(options, range(len(named)))), MOST_BINDINGS * 100):
        guesses = [(name, pick) for (_, name, role), pick in zip(named, picked) if not role]
        unique = [pick for _, pick in guesses if pick not in ("zero", "global", "mode")]
        if ("X" in picked or "feature" in picked) == with_data and len(set(unique)) == len(unique):
            calls = [Call(f, {name: pick for (owner, name, _), pick in zip(named, picked) if owner is f}) for f in plan]
            # Two sets of points and no labels may be the two classes.
            data_twice = "y" not in picked and any([*call.roles.values()].count("X") > 1 for call in calls)
            yield calls, data_twice or any(pick not in ("X", "y", LIKELY.get(name)) for name, pick in guesses)


def ways(target: Any, names: Mapping[str, Any]) -> list[Way]:
    """Every way to call it, the most usual first. The labels and the column of ones are left to vary."""
    ranked = []
    for plan_rank, plan in enumerate(plans(target)):
        used = {name for part in plan if is_python(part) for name in part.__code__.co_names}
        kinds = sorted(containers(names), key=lambda kind: not (kind == "frame" and used & OF_FRAMES))
        for binding_rank, (calls, guessed) in enumerate(islice(bindings(plan, names, True), MOST_BINDINGS)):
            for form_rank, form in forms(Way(calls, Form(), guessed).roles, kinds):
                ranked.append((plan_rank + binding_rank / 8 + form_rank, Way(calls, form, guessed)))
    return [way for _, way in sorted(ranked, key=lambda pair: pair[0])]


def ways_without_data(target: Any, names: Mapping[str, Any]) -> Iterator[Way]:
    for plan in plans(target)[:2]:
        for calls, guessed in islice(bindings(plan, names, False), 1):
            if "y" not in (way := Way(calls, Form(), guessed)).roles:
                yield way


def containers(names: Mapping[str, Any]) -> list[str]:
    """Arrays come first for a program that uses numpy. One that does not may still be written for them."""
    frames = ["frame"] if {"pd", "pandas", "DataFrame"} & set(names) and find_spec("pandas") else []
    if not find_spec("numpy"):
        return ["list"]
    return (
        ["array", "list", "column", "matrix", *frames, "int array"]
        if {"np", "numpy", "array"} & set(names)
        else ["list", "array", *frames]
    )


def forms(roles: set[str], containers: Sequence[str]) -> Iterator[tuple[int, Form]]:
    """Each with how far it is from the usual one."""
    layouts = ["apart", "transposed"] if "y" in roles else ["label last", "pairs", "both", "label first"]
    choices: list[Sequence[Any]] = [layouts, containers, (2, 4, 3), (False, True), (0, 1, -1)]
    for picked in product(*map(enumerate, choices)):
        ranks, fields = zip(*picked)
        if is_possible(Form(*fields), roles):
            yield sum(ranks), Form(*fields)


def is_possible(form: Form, roles: set[str]) -> bool:
    if form.one_by_one and ("epochs" in roles or form.layout in ("transposed", "both") or form.container == "frame"):
        return False
    if form.layout == "transposed" and form.container == "list":
        return False
    return not form.spare or "size" in roles or (form.spare > 0 and "weights" in roles)


def methods(kind: type) -> list[Any]:
    found: dict[str, Any] = {name: getattr(kind, name, None) for name in dir(kind) if not name.startswith("__")}
    return [method for name, method in found.items() if is_python(method) and method.__name__ == name]


def is_python(function: Any) -> bool:
    return type(function) in (FunctionType, MethodType)


def plans(target: Any) -> list[list[Any]]:
    """The sequences of calls that might train: a function; or a class and then some of its methods."""
    if not inspect.isclass(target):
        return [[target]]
    ranked = sorted(methods(target), key=lambda method: (not TRAINS.search(method.__name__), len(method.__name__)))
    trainers = [m for m in ranked if TRAINS.search(m.__name__)] or [m for m in ranked if "predict" not in m.__name__]
    prepared = [
        [target, first, m] for m in trainers for first in ranked if first != m and PREPARES.match(first.__name__)
    ]
    return [*([target, method] for method in trainers[:1]), *prepared, [target], *([target, m] for m in trainers[1:])]
