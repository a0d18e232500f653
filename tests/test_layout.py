import ast
import re
import sys
import tomllib
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import quizmind

LAYERS = (
    "runtime text rules answers formats data nn tossups exams coach game studies web cli".split()
)
SOURCE = Path(quizmind.__file__).parent
MODULES = {
    path.relative_to(SOURCE).with_suffix("").parts: path
    for path in SOURCE.rglob("*.py")
    if path not in SOURCE.glob("__*")
}


def imported(path):
    """Dotted names, from anywhere in a file: inside functions and for type checking too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


IMPORTS = {
    (module, tuple(name.split(".")[1:]))
    for module, path in MODULES.items()
    for name in imported(path)
    if name.startswith("quizmind.")
}


def check_for_circles(imports):
    """In each folder, among its files and its subfolders, each of which counts as one."""
    graph = defaultdict(set)
    for user, used in imports:
        depth = next(
            at for at, pair in enumerate(zip(user, used, strict=False), 1) if len(set(pair)) > 1
        )
        graph[user[:depth]].add(used[:depth])
    TopologicalSorter(graph).prepare()


def test_imports_point_only_up_the_layers():
    layers = defaultdict(int, {name: at for at, name in enumerate(LAYERS, 1)})
    pairs = {(user[0], used[0]) for user, used in IMPORTS}
    assert ("cli", "studies") in pairs
    assert {(user, used) for user, used in pairs if layers[used] > layers[user]} == set()
    assert {module[0] for module in MODULES} == {
        *LAYERS,
        "questions",
        "errors",
        "statistics",
        "starter",
    }


def test_there_are_no_circles():
    check_for_circles(IMPORTS)


@pytest.mark.parametrize(
    "planted",
    [
        (("studies", "runs"), ("studies", "exam_runs", "train")),
        (("tossups", "paper", "bags"), ("tossups", "retrieval", "ranker", "Ranker")),
    ],
)
def test_a_circle_would_be_noticed(planted):
    with pytest.raises(CycleError):
        check_for_circles({*IMPORTS, planted})


def test_the_dependencies_are_those_that_are_imported():
    project = tomllib.loads((SOURCE.parents[1] / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"[\w-]+", line)[0].lower() for line in project["dependencies"]}
    tops = {name.split(".")[0] for path in MODULES.values() for name in imported(path)}
    # The first three come with fastapi, transformers and the cluster extra.
    tops -= {"starlette", "huggingface_hub", "distributed", "quizmind", "_typeshed"}
    homes = packages_distributions()
    homes["arro3"] = ["arro3-io"]  # which shares that name with the core that it brings
    used = {homes[top][0].lower().replace("_", "-") for top in tops - sys.stdlib_module_names}
    assert used == declared - {"websockets"}  # which uvicorn imports
