import ast
from pathlib import Path

import quizmind

LAYERS = "text answers formats trees tossups exams game studies web cli".split()
SOURCE = Path(quizmind.__file__).parent


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("quizmind"):
            yield from (f"{node.module}.{name.name}".split(".")[1] for name in node.names)


def test_imports_point_only_up_the_layers():
    def layer(name):
        return LAYERS.index(name) if name in LAYERS else -1

    paths = [path for path in SOURCE.rglob("*.py") if path not in SOURCE.glob("__*")]
    pairs = {(path.relative_to(SOURCE).parts[0], name) for path in paths for name in imports(path)}
    assert ("cli", "studies") in pairs
    assert {(own, used) for own, used in pairs if layer(used) > layer(own)} == set()
