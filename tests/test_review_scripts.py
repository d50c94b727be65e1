"""The review of programs that take no data, but read it or make it."""

import os

import pytest
from reviewed_programs import edit

from perceptron_ref import review

MAIN = """\
import csv
import sys

def main():
    if len(sys.argv) != 3:
        sys.exit("usage: mine.py in.csv out.csv")
    with open(sys.argv[1]) as file:
        rows = [[float(cell) for cell in row] for row in csv.reader(file)]
    w1 = w2 = b = 0
    while True:
        wrong = 0
        for x1, x2, y in rows:
            if y * (w1 * x1 + w2 * x2 + b) <= 0:
                w1 += 0.1 * y * x1
                w2 += 0.1 * y * x2
                b += 0.1 * y
                wrong += 1
        if wrong == 0:
            break
    open(sys.argv[2], "w").write(str((w1, w2, b)))

if __name__ == "__main__":
    main()
"""
LOOP = """\
w, b = np.zeros(X.shape[1]), 0
for epoch in range(40):
    for x, target in zip(X, y):
        if target * (w @ x + b) <= 0:
            w = w + 0.1 * target * x
            b = b + 0.1 * target
"""
SOURCES = {
    "spaces": "table = np.loadtxt('/nowhere/' + 'train.dat')\nX, y = table[:, :4], table[:, 4]",
    "label first": "table = np.genfromtxt('a.txt', delimiter=';')\nX, y = table[:, 1:], table[:, 0].astype(int)\n"
    "assert set(y) == {-1, 1}",
    "words": "df = pd.read_csv('iris.data', header=None)\nX = df.iloc[:100, [0, 2]].values\n"
    "y = np.where(df.iloc[:100, 4] == 'Iris-setosa', -1, 1)",
    "named columns": "df = pd.read_csv('rain.csv')\ndf = df[['damp', 'wind', 'label']]\n"
    "A, s = df.values[:, :2], df['label'].values\nX, y = A, s",
    "standardized": "table = np.loadtxt('a.csv', delimiter=',')\nX, y = table[:, :2], table[:, 2]\n"
    "X = (X - X.mean(axis=0)) / X.std(axis=0)",
    "made": "X = np.random.uniform(-1, 1, (50, 2))\ny = np.sign(X @ [0.3, -1.2] + 0.25)",
    "scikit-learn": "from sklearn.datasets import load_iris\niris = load_iris()\n"
    "X, y = iris.data[:100], 2 * iris.target[:100] - 1",
    "typed": "X = np.array([[0.5, 0.5], [0.5, 1.5], [1.5, 0.5], [1.5, 1.5]])\ny = [-1, -1, -1, 1]\ninput('Go?')",
    "dictionaries": "rows = [{'x': [0.5, 1.5], 't': 1}, {'x': [1.5, 2.5], 't': -1}, {'x': [2.5, 0.5], 't': -1}]\n"
    "X, y = np.array([row['x'] for row in rows]), [row['t'] for row in rows]",
    "ten features": "table = np.loadtxt('a.dat')\nX, y = table[:, :10], table[:, 10]",
    "forty rows": "table = np.loadtxt('a.dat').reshape(40, 5)\nX, y = table[:, :4], table[:, 4]",
    "a tab before the label": "lines = [line.split('\\t') for line in open('a.dat')]\n"
    "X, y = np.array([x.split(' ') for x, _ in lines], float), [int(t) for _, t in lines]",
    "on a line": "X, y = np.array([[2.5, 1], [3.5, 1], [1.5, 1]]), [1, 1, -1]",
    "without a solution": "X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [-1, 1, 1, -1]",
}


def script(source, loop=LOOP):
    return f"import numpy as np, pandas as pd\n{SOURCES.get(source, source)}\n{loop}"


@pytest.mark.parametrize("source", SOURCES)
def test_a_script_is_judged_wherever_its_data_comes_from(source, write):
    found = review(write(script(source), "mine.py"))
    assert (found.verdict, found.flags[-2:]) == ("correct", ["--eta", "0.1"]), found.message
    faulty = edit(script(source), "b = b + 0.1 * target", "b = b + target")
    found = review(write(faulty, "mine.py"))
    assert (found.fault, found.line) == ("bias-without-eta", faulty.count("\n")), found.message


@pytest.mark.parametrize(
    "changes, fault",
    [((), None), (("wrong += 1", "wrong += y"), "stops-early"), (("in rows:", "in rows[1:]:"), "skips-point")],
)
def test_a_script_that_reads_a_file_must_also_finish_its_work(changes, fault, write):
    found = review(write(edit(MAIN, *changes), "mine.py"))
    assert (found.verdict, found.fault) == ("wrong" if fault else "correct", fault), found.message


def test_a_python_2_script_may_end_the_process_when_it_is_done(write):
    source = edit(MAIN, "import sys", "import os, sys", "open(sys.argv[1]) as file", "file(sys.argv[1]) as lines")
    source = edit(source, "reader(file)", "reader(lines)", "break", "print b\n            os._exit(0)")
    assert review(write(source, "mine.py")).verdict == "correct"


def test_a_function_that_nothing_calls_is_called_if_it_is_named_for_training(write):
    uncalled = edit(MAIN, "    main()", "    pass")
    assert review(write(uncalled.replace("def main", "def train"), "mine.py")).verdict == "correct"
    assert review(write(uncalled, "mine.py")).verdict == "unknown"


def test_a_file_beside_the_script_is_read_where_ours_will_not_do(write):
    source = script("import json\nP, s = map(np.array, json.load(open('points.json')))")
    path = write(edit(source, "X.shape", "P.shape", "zip(X, y)", "zip(P, s)"), "mine.py")
    assert review(path).verdict == "unknown"
    write("[[[0.5, 0.5], [0.5, 1.5], [1.5, 0.5], [1.5, 1.5]], [-1, -1, -1, 1]]", "points.json")
    assert review(path).verdict == "correct"


def test_an_experiment_is_judged_by_its_first_run(write):
    body = SOURCES["made"] + "\n" + LOOP.replace("range(40)", "range(8)")
    repeated = "import numpy as np\nfor trial in range(1000):\n" + "".join(
        f"    {line}\n" for line in body.splitlines()
    )
    assert review(write(repeated, "mine.py")).verdict == "correct"
    assert review(write(repeated.replace("b + 0.1", "b - 0.1"), "mine.py")).fault == "bias-sign"


def test_a_script_that_needs_no_update_is_given_another_start(write):
    source = script("X, y = np.array([[0.5, 1], [1, 0.5], [-0.5, -1], [-1, -0.5]]), [1, 1, -1, -1]")
    source = edit(source, "np.zeros(X.shape[1])", "np.array([0.2, 0.2])", "zip(X, y)", "zip(X[:4], y)")
    assert review(write(source, "mine.py")).flags == ["--eta", "0.1"]
    assert review(write(edit(source, "b + 0.1", "b - 0.1"), "mine.py")).fault == "bias-sign"


@pytest.mark.parametrize(
    "step, fault",
    [("for _ in x:\n                b += 0.1 * target", "bias-per-feature"), ("b += target", "bias-without-eta")],
)
def test_a_fault_is_named_on_a_truth_table(step, fault, write):
    loop = edit(LOOP, "b = b + 0.1 * target", step)
    source = script("X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [-1, -1, -1, 1]", loop)
    assert review(write(source, "mine.py")).fault == fault


AND_GATE = """\
table = [((0, 0), 0), ((0, 1), 0), ((1, 0), 0), ((1, 1), 1)]
w, b = [0.0, 0.0], 0.0
while True:
    right = 0
    for x, target in table:
        error = target - (w[0] * x[0] + w[1] * x[1] + b > 0)
        w[0] += 0.1 * error * x[0]
        w[1] += 0.1 * error * x[1]
        b += 0.1 * error
        right += error == 0
    if right == len(table):
        break
"""


@pytest.mark.parametrize(
    "changes, verdict, fault, line",
    [
        ((), "correct", None, None),
        (("== len(table)", "== 4"), "correct", None, None),  # right for its own table, the only one that it has
        (("error == 0", "error <= 0"), "wrong", "stops-early", None),
        (("in table", "in table[1:]", "len(table)", "len(table) - 1"), "wrong", "skips-point", None),
        (("error * x[1]", "error * (x[1] == 1)"), "unknown", None, 8),  # right for its own table
        (("error * x[0]", "error * bool(x[0])", "error * x[1]", "error * bool(x[1])"), "unknown", None, 7),
        (("error * x[1]", "error * x[0]"), "wrong", "first-feature-only", 8),
        (("error * x[1]", "error + x[1]"), "wrong", None, 8),
        (("b += 0.1 * error", "b += 0.1 * eror"), "wrong", "crash", 9),
    ],
)
def test_our_points_take_the_place_of_a_typed_table(changes, verdict, fault, line, write):
    found = review(write(edit(AND_GATE, *changes), "mine.py"))
    assert (found.verdict, found.fault, found.line) == (verdict, fault, line), found.message


def test_a_table_with_a_feature_that_is_the_label_is_judged_as_it_is(write):
    source = script("X, y = np.array([[1, 1, 1.0], [1, -1, 1], [-1, 1, 1], [-1, -1, -1]]), [1, 1, 1, -1]")
    assert review(write(source, "mine.py")).verdict == "correct"
    assert review(write(edit(source, "b + 0.1 * target", "b + target"), "mine.py")).verdict != "correct"


def test_a_script_that_drops_a_header_must_also_finish_its_work(write):
    source = edit(MAIN, "in csv.reader(file)]", "in list(csv.reader(file))[1:]]")
    assert review(write(source, "mine.py")).verdict == "correct"
    assert review(write(edit(source, "wrong == 0", "wrong <= 1"), "mine.py")).fault == "stops-early"


@pytest.mark.parametrize("label", ["1 if name == 'g' else -1", "-1 if name == 'g' else 1"])
def test_either_word_may_be_the_upper_class(label, write):
    reading = "[[float(cell) for cell in row] for row in csv.reader(file)]"
    source = edit(MAIN, reading, "[(float(a), float(b), c) for a, b, c in csv.reader(file)]")
    source = edit(source, "y in rows:", f"name in rows:\n            y = {label}")
    assert review(write(source, "mine.py")).verdict == "correct"


def test_a_script_that_cannot_be_run_is_told_the_line(write):
    found = review(write("import numpy as np\nP = np.load('points.npy')\n", "mine.py"))
    assert (found.verdict, found.line) == ("unknown", 2) and "points.npy" in found.message


def test_a_helper_that_begins_with_a_step_does_not_begin_another_run(write):
    helper = "def step(w, x, target):\n    w[0] += target * x[0]\n    w[1] += target * x[1]\n"
    loop = edit(LOOP, "w = w + 0.1 * target * x", "step(w, x, 0.1 * target)")
    assert review(write(script("words", helper + loop), "mine.py")).verdict == "correct"


def test_a_shared_pocket_is_a_fault_on_any_points(write):
    loop = edit(LOOP, "    for x,", "    best = w\n    for x,", "w = w + ", "w += ")
    assert review(write(script("made", loop), "mine.py")).fault == "pocket-not-copied"


def test_a_later_definition_does_not_reach_back(write):
    loop = (
        "def step(z):\n    return z\n" + edit(LOOP, "(w @ x + b)", "step(w @ x + b)") + "def step(z):\n    return -z\n"
    )
    assert review(write(script("typed", loop), "mine.py")).verdict == "correct"


@pytest.mark.parametrize(
    "changes, words",
    [
        (("for epoch in range(40)", "if True"), "still wrong"),
        (
            ("for epoch in range(40)", "if True", "if target * (w @ x + b) <= 0", "if [target := target - w @ x - b]"),
            "one pass",
        ),
    ],
)
def test_a_script_that_stops_after_one_pass_of_its_own_points_is_unknown(changes, words, write):
    points = "X, y = np.array([[1.5, 1.5], [0.5, 1.5], [2.5, 0.5], [1.5, 0.5], [0.5, 2.5]]), [1, -1, 1, -1, 1]"
    found = review(write(script(points, edit(LOOP, *changes)), "mine.py"))
    assert found.verdict == "unknown" and words in found.message


def test_a_script_changes_nothing_outside_its_scratch_folder(write, tmp_path):
    kept = str(write("results", "kept.txt"))
    harm = f"""\
import os, pathlib, shutil, subprocess, sys
open({kept!r}, "w").write("lost")
np.savetxt({kept!r}, [1])
pathlib.Path({kept!r}).write_text("lost")
os.remove({kept!r})
os.rename({kept!r}, "moved")
shutil.rmtree({str(tmp_path)!r})
os.mkdir({str(tmp_path / "new")!r})
subprocess.run([sys.executable, "-c", "import os, sys; os.remove(sys.argv[1])", {kept!r}])
os.system("echo lost > " + {kept!r})
os.chdir({str(tmp_path)!r})
open("kept.txt", "w")
os.mkdir("pictures")
X = np.array([[0.5, 0.5], [0.5, 1.5], [1.5, 0.5], [1.5, 1.5]]) if os.path.isdir("pictures") else None
y = [-1, -1, -1, 1]"""
    assert review(write(script(harm), "mine.py")).verdict == "correct"
    assert sorted(os.listdir(tmp_path)) == ["kept.txt", "mine.py"] and (tmp_path / "kept.txt").read_text() == "results"
