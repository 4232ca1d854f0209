"""Rules in JSON: written out in full, and read as people type them, with every mistake at once."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from .. import presets
from .._check.problems import check
from .._errors import BluffError, DecodeError, InvalidRules, ParseError
from .._ground.checks import wrong_type
from .._ground.words import name_key, quoted
from .._rules import Rules
from ..policies import Policy
from ..policies._base import Extension
from ..policies._questions import BUILT_IN, question_for
from ._fields import keys_of
from ._objects import (
    FORMAT,
    Object,
    Tagged,
    check_format,
    entries,
    missing_key,
    object_schema,
    path_to,
    unknown_key,
)
from ._shapes import TEXT, Array, Definitions, Schema, Shape, meant, suggestion

MAX_MISTAKES = 20
MAX_POLICIES = 64

# A user's policy may be older than an extension of the same name, and then it keeps the name.
_TAKEN = {name_key(cls.name): cls for cls in BUILT_IN if not issubclass(cls, Extension)}


class Mistakes:
    """What is wrong with a typed document, gathered so that one reading reports it all."""

    def __init__(self) -> None:
        self._found: list[DecodeError | InvalidRules] = []

    def add(self, error: DecodeError | InvalidRules) -> None:
        self._found.append(error)
        if len(self._found) == MAX_MISTAKES:
            self.raise_any()

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except (DecodeError, InvalidRules) as error:
            self.add(error)

    def raise_any(self) -> None:
        unreadable = [error for error in self._found if isinstance(error, DecodeError)]
        invalid = [error for error in self._found if isinstance(error, InvalidRules)]
        if unreadable:
            first, *others = unreadable
            lines = [first.args[1], *map(str, others), *map(str, invalid)]
            raise DecodeError(first.path, "\n".join(lines)) from None
        if invalid:
            raise InvalidRules(p for error in invalid for p in error.problems) from None


def _typed_entries(
    found: dict[str, Any], known: Collection[str], path: str, mistakes: Mistakes
) -> dict[str, tuple[Any, str]]:
    """The data and the path of each entry, under the known key that its own stands for."""
    typed = {}
    for key, data in found.items():
        name = meant(key, known)
        if name is None:
            mistakes.add(unknown_key(path, key, known))
        elif name in typed:
            mistakes.add(DecodeError(path_to(path, key), f"the key {name!r} is given twice"))
        else:
            typed[name] = data, path_to(path, key)
    return typed


def _typed_key(found: dict[str, Any], name: str) -> str | None:
    return name if name in found else next((key for key in found if meant(key, [name])), None)


class PolicyObject(Object):
    """One class of policy, with its options."""

    def __init__(self, cls: type[Policy]) -> None:
        if type(cls.name) is not str or not name_key(cls.name):
            raise TypeError(
                f"{cls.__name__}.name must be a string of the class, not a field, and have a "
                'letter or a digit: write name = "my_rule", without an annotation'
            )
        if _TAKEN.get(name_key(cls.name), cls) is not cls:
            raise _name_clash(cls, "a built-in policy")
        keys = keys_of(cls)
        if any(key.name == "type" for key in keys):
            raise TypeError(f"{cls.__name__}.type: that key holds the policy's name, so rename it")
        super().__init__(cls, keys, tag=cls.name)

    def write(self, value: Any) -> Any:
        data = super().write(value)
        if self.cls not in BUILT_IN:
            self._require_return(value, data)
        return data

    def _require_return(self, policy: Policy, data: object) -> None:
        """A save that would load as other rules is worse than none."""
        try:
            loaded = self.read(data, "$")
        except BluffError as error:
            reason = f"it could not be loaded again ({error})"
        else:
            comparable = self.cls.__eq__ is not object.__eq__  # type: ignore[comparison-overlap]
            if loaded == policy if comparable else loaded.__getstate__() == policy.__getstate__():
                return
            reason = "it would load as a different policy"
        raise TypeError(
            f"{self.cls.__name__} cannot be saved: {reason}. Decorate it with @attrs.frozen, "
            "keep each option in a field, and make sure that its fields' values build it again"
        )

    def read(self, data: Any, path: str) -> Any:
        mistakes = Mistakes()
        typed = _typed_entries(entries(self, data, path), self.names, path, mistakes)
        options = {}
        for key in self.keys:
            with mistakes.noted():
                if key.name in typed:
                    options[key.name] = key.shape.read(*typed[key.name])
                elif not key.optional:
                    raise missing_key(path, key.name, key.shape.expected)
        mistakes.raise_any()
        try:
            policy = self.cls(**options)
            hash(policy)
        except InvalidRules:
            raise
        except Exception as error:  # a user's validator may raise anything
            reason = str(error.args[0] if error.args else type(error).__name__)[:200]
            raise DecodeError(path, f"{self.tag} refuses these options: {reason!r}") from error
        return policy

    def schema(self, definitions: Definitions) -> Schema:
        # Under the policy's name, so that a form can look up each of a question's answers.
        return definitions.refer(self, str(self.tag), lambda: self.definition(definitions))


_policy_object = lru_cache(maxsize=256)(PolicyObject)


def _name_clash(cls: type[Policy], rival: str) -> TypeError:
    return TypeError(
        f"{cls.__name__} has the name {cls.name!r}, and so has {rival}: JSON could not tell them "
        f'apart. Give it another, as in name = "my.{cls.name}"'
    )


def _policy_objects(classes: Iterable[type[Policy]]) -> list[PolicyObject]:
    named: dict[str, PolicyObject] = {}
    for cls in classes:
        shape = _policy_object(cls)
        rival = named.setdefault(name_key(cls.name), shape).cls
        if rival is not cls:
            raise _name_clash(cls, rival.__name__)
    return list(named.values())


def own_policies(policies: Iterable[type[Policy]]) -> tuple[type[Policy], ...]:
    """The argument `policies=`, checked."""
    if isinstance(policies, str) or not isinstance(policies, Iterable):
        raise wrong_type("policies", "a list of classes of policy", policies)
    classes = tuple(policies)
    for cls in classes:
        if not (isinstance(cls, type) and issubclass(cls, Policy)):
            raise wrong_type("Each of policies", "a class of policy", cls)
        question_for(cls)  # raises for a class that no rules can hold
    return classes


class AnyPolicy(Tagged):
    """A policy of one of the known classes, named as people type it."""

    expected = 'an object such as {"type": "passing"}'

    def read(self, data: Any, path: str) -> Any:
        found = entries(self, data, path)
        key = _typed_key(found, "type")
        if key is None:
            raise missing_key(path, "type", 'the name of a policy, such as "passing"')
        name = TEXT.read(found[key], path_to(path, key))
        tag = meant(name, self.by_tag)
        if tag is None:
            raise DecodeError(
                path_to(path, key),
                f"there is no policy {quoted(name)}. {suggestion(name, self.by_tag)} "
                "A policy of your own loads only if its class is passed in policies=.",
            )
        return self.by_tag[tag].read(found, path)


class RuleSet(Shape):
    """`Rules`, whose policies may be built in or among `own`."""

    expected = "an object"
    json_types = (dict,)

    def __init__(self, own: Iterable[type[Policy]]) -> None:
        theirs = _policy_objects(own)
        names = {name_key(str(shape.tag)) for shape in theirs}
        ours = _policy_objects(cls for cls in BUILT_IN if name_key(cls.name) not in names)
        self.policy = AnyPolicy([*ours, *theirs], "Policy")

    def write(self, value: Any) -> Any:
        shapes = _policy_objects(map(type, value.policies))
        policies = [shape.write(p) for shape, p in zip(shapes, value.policies, strict=True)]
        return {"format": FORMAT, "policies": policies}

    def read(self, data: Any, path: str) -> Any:
        found = entries(self, data, path)
        if key := _typed_key(found, "format"):
            check_format(found[key], path_to(path, key))
        mistakes = Mistakes()
        typed = _typed_entries(found, ("format", "preset", "policies"), path, mistakes)
        rules, policies = presets.I_DOUBT_IT, []
        if "preset" in typed:
            with mistakes.noted():
                rules = _preset(*typed["preset"])
        if "policies" in typed:
            with mistakes.noted():
                policies = self._policies(*typed["policies"])
        mistakes.raise_any()
        rules = reduce(or_, policies, rules) if "preset" in typed else Rules(*policies)
        _require_some_table(rules)
        return rules

    def _policies(self, data: Any, path: str) -> list[Policy]:
        if not isinstance(data, list):
            raise Array(self.policy).mismatch(data, path)
        if len(data) > MAX_POLICIES:
            raise DecodeError(path, f"has more entries than the limit of {MAX_POLICIES}")
        mistakes, policies = Mistakes(), []
        for index, item in enumerate(data):
            with mistakes.noted():
                policies.append(self.policy.read(item, f"{path}[{index}]"))
        with mistakes.noted():
            Rules(*policies)  # two answers to one question
        mistakes.raise_any()
        return policies

    def schema(self, definitions: Definitions) -> Schema:
        def define() -> Schema:
            properties: Schema = {"format": {"const": FORMAT}}
            if definitions.by_hand:
                properties["preset"] = {"type": "string", "enum": list(presets.names())}
            properties["policies"] = Array(self.policy).schema(definitions)
            return object_schema(Rules, properties, properties if definitions.by_hand else ())

        return definitions.refer(self, "Rules", define)


def _preset(data: object, path: str) -> Rules:
    try:
        return presets.get(TEXT.read(data, path))
    except ParseError as error:
        raise DecodeError(path, str(error)) from None


def _require_some_table(rules: Rules) -> None:
    """Refuse rules that no number of players can play by."""
    by_size = (
        [problem for problem in check(rules, players) if problem.severity == "error"]
        for players in range(rules._players.min, rules._players.max + 1)
    )
    if (errors := next(by_size)) and all(by_size):
        raise InvalidRules(errors)
