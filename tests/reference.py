"""The reference in docs/api.md, made from the docstrings. `make reference` rewrites it."""

import inspect
import re
from pathlib import Path

import quizmind
from quizmind import exams, nn
from quizmind.exams.trained import ExamModel
from quizmind.tossups.trained import Model

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
HEADING = "## Reference\n"


def public_calls():
    calls = {}
    for module in (quizmind, exams, nn):
        for name in sorted(module.__all__, key=lambda name: (name[0].isupper(), name)):
            calls[f"{module.__name__}.{name}"] = getattr(module, name)
        if module is quizmind:
            calls |= {
                f"model.{n}": getattr(Model, n)
                for n in ("guess", "decide", "trained_on", "blind_to", "save")
            }
        if module is exams:
            calls |= {f"solver.{n}": getattr(ExamModel, n) for n in ("answer", "save")}
    calls["cell.forward"] = nn.TreeLSTM.forward
    return {
        name: call
        for name, call in calls.items()
        if call not in (quizmind.QuizmindError, quizmind.Guesser)
    }


def signature(call):
    parameters = [p for p in inspect.signature(call).parameters.values() if p.name != "self"]
    return inspect.Signature([p.replace(annotation=p.empty) for p in parameters])


def described(call):
    """Each group of parameters with its meaning. A class inherits its bases'."""
    owners = call.__mro__ if inspect.isclass(call) else [call]
    meanings = {}
    for owner in owners:
        listed = (inspect.getdoc(owner) or "").partition("Args:\n")[2].partition("\n\n")[0]
        for names, meaning in re.findall(
            r"^    (\w[\w, ]*): (.*(?:\n {8}.*)*)", listed, re.MULTILINE
        ):
            if set(names.split(", ")) <= set(signature(call).parameters) or owner is call:
                meanings.setdefault(tuple(names.split(", ")), " ".join(meaning.split()))
    return meanings


def reference():
    lines = [HEADING]
    for name, call in public_calls().items():
        summary = inspect.getdoc(call).partition("\n\nArgs:")[0]
        lines += [
            f"### `{name}`",
            "",
            f"`{name.rpartition('.')[2]}{signature(call)}`",
            "",
            summary,
            "",
        ]
        lines += [f"- `{'`, `'.join(names)}`: {text}" for names, text in described(call).items()]
        lines.append("")
    return "\n".join(lines).replace("``", "`")


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text("utf-8").partition(HEADING)[0] + reference(), "utf-8")
