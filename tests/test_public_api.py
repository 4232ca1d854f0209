"""The public names and signatures are a promise.

`public_api.txt` lists today's, so that no name becomes public by accident: after adding one,
write it anew with `python -m tests.test_public_api`. A release copies it into `released/`,
where it is never changed again, and every line there must still hold.
"""

import ast
import enum
import inspect
import pkgutil
import re
import typing
from importlib import import_module
from pathlib import Path

import attrs
import pytest

import bluffcore
from bluffcore.policies import QUESTIONS

PINNED = Path(__file__).with_name("public_api.txt")
RELEASED = sorted(Path(__file__).with_name("released").glob("*.txt"))
PROTOCOLS = {"__bool__", "__contains__", "__iter__", "__or__", "__lt__", "_repr_html_"}


def signature(function):
    """Without annotations, which print differently from one Python to the next."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(parameters))


def ours(cls):
    return [base for base in cls.__mro__ if base.__module__.startswith("bluffcore")]


def describe_class(name, cls):
    bases = [base.__name__ for base in cls.__mro__[1:] if base.__name__ in BASES]
    yield f"{name}: class{''.join(f' < {base}' for base in bases)}"
    if issubclass(cls, enum.Enum):
        yield f"{name}: {', '.join(f'{member.name}={member.value}' for member in cls)}"
    elif name.rpartition(".")[2] not in NEVER_BUILT and any(
        {"__init__", "__new__"} & {*vars(base)} for base in ours(cls)
    ):
        yield f"{name}{signature(cls)}"
    fields = [field.name for field in attrs.fields(cls)] if attrs.has(cls) else []
    keys = [key for base in ours(cls) for key in (*vars(base), *inspect.get_annotations(base))]
    for member in sorted({*fields, *keys}):
        value = getattr(cls, member, None)
        if (member.startswith("_") and member not in PROTOCOLS) or isinstance(value, enum.Enum):
            continue
        if inspect.isfunction(value) or inspect.ismethod(value):
            yield f"{name}.{member}{signature(value)}"
        else:
            yield f"{name}.{member}{f' = {value!r}' if isinstance(value, str) else ''}"


# Users get these from the library, so their constructors may change.
NEVER_BUILT = {"State", "Table", "View", "LegalActions", "Question", "Bot", "BotError"}
NEVER_BUILT |= {"Audit", "Conduct", "Exploration", "Fault", "Simulation"}
NEVER_BUILT |= {"Comparison", "Estimate", "Playtest"}
NEVER_BUILT |= {"Step", "Wait"}
BASES = {"ValueError", "BluffError", "int", "Policy"}
BASES |= {"RankRule", "CountRule", "CallerRule", "LeadRule", "EndRule"}
BASES |= {"MatchRule", "SuitRule", "HouseRule"}


def public_api():
    found = pkgutil.walk_packages(bluffcore.__path__, "bluffcore.")
    seen = {}
    for module in ["bluffcore", *(info.name for info in found if "._" not in info.name)]:
        for export in sorted(getattr(import_module(module), "__all__", ())):
            name, value = f"{module}.{export}", getattr(import_module(module), export)
            if inspect.isclass(value) and seen.setdefault(value, name) != name:
                yield f"{name} = {seen[value]}"
            elif inspect.isclass(value):
                yield from describe_class(name, value)
            elif inspect.isfunction(value):
                yield f"{name}{signature(value)}"
            elif members := typing.get_args(value):
                yield f"{name} = {' | '.join(member.__name__ for member in members)}"
            elif value is QUESTIONS:
                yield f"{name}: {', '.join(question.name for question in QUESTIONS)}"
            else:
                yield name


def test_the_public_api_is_as_pinned():
    assert list(public_api()) == PINNED.read_text().splitlines()


def parameters(line):
    """The positional and the keyword-only parameters, as pairs of a name and a default."""
    args = ast.parse(f"def f{line[line.index('(') :]}: ...").body[0].args
    defaults = [None] * (len(args.posonlyargs + args.args) - len(args.defaults)) + args.defaults
    groups = (args.posonlyargs + args.args, defaults), (args.kwonlyargs, args.kw_defaults)
    positional, named = (
        [(arg.arg, value and ast.unparse(value)) for arg, value in zip(*group, strict=True)]
        for group in groups
    )
    return positional + [("*", "()")] * bool(args.vararg), named


def still_holds(released, line):
    """Whether a line of today's offers all that a released one did."""
    (name, mark), other = (re.match(r"([\w.]+)(.?)", text).groups() for text in (released, line))
    if (name, mark) != other:
        return False
    if mark != "(":  # the members of a union, the bases of a class, the questions
        return set(re.findall(r"[\w.=']+", released)) <= set(re.findall(r"[\w.=']+", line))
    (positional, named), (now_positional, now_named) = parameters(released), parameters(line)
    was, now = dict(positional + named), dict(now_positional + now_named)
    return (
        [*dict(positional)] == [*dict(now_positional)][: len(positional)]
        and all(key in now and default in (None, now[key]) for key, default in was.items())
        and all(default for key, default in now.items() if key not in was)
    )


@pytest.mark.parametrize("release", RELEASED, ids=lambda path: path.stem)
def test_all_that_was_released_still_holds(release):
    today = list(public_api())
    changed = [line for line in release.read_text().splitlines() if line not in today]
    assert [old for old in changed if not any(still_holds(old, line) for line in today)] == []


@pytest.mark.parametrize(
    ("released", "line", "holds"),
    [
        ("f(a, b=1)", "f(a=0, b=1, c=2, *, d=None)", True),
        ("f(a, b=1)", "f(a)", False),
        ("f(a, b=1)", "f(a, b=2)", False),
        ("f(a, b=1)", "f(a, *, b=1)", False),
        ("f(a, b=1)", "f(a, b=1, *, c)", False),
        ("f(*a)", "f()", False),
        ("f(a)", "g(a)", False),
        ("U = A | B", "U = A | C | B", True),
        ("U = A | B", "U = A | C", False),
    ],
)
def test_a_released_line_may_only_grow(released, line, holds):
    assert still_holds(released, line) is holds


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in public_api()))
