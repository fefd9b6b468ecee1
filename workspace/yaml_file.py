"""Reads a YAML file that a user edits, and reports all its faults together."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from workspace.errors import InputError

DEEPEST = 20
MOST_VALUES = 100_000


class Form(BaseModel):
    """A mapping in which an unknown key is a fault."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, allow_inf_nan=False, defer_build=True
    )


class _TooLargeError(Exception):
    """The message reads on from the file's name."""


def _children(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        return [part for pair in node.value for part in pair]
    return list(node.value) if isinstance(node, yaml.SequenceNode) else []


class _TextLoader(yaml.BaseLoader):
    """Reads every scalar as text, so that `NO` stays Norway and `007` keeps its zeros. An empty value is no value."""

    def __init__(self, stream: bytes) -> None:
        super().__init__(stream)
        self._conditions: set[yaml.Node] = set()  # in these, '' asks for an empty cell
        self._depth = 0
        self._values = 0
        self._extents: dict[int, tuple[int, int]] = {}  # node -> its values and its depth, with aliases spelt out

    def compose_node(self, parent: Any, index: Any) -> Any:
        """Refuses what would exhaust the stack or the memory, which a few lines of anchors can."""
        values_before = self._values
        self._depth += 1
        self._refuse_past_limits(self._depth)
        node: Any = super().compose_node(parent, index)
        if id(node) not in self._extents:
            depth = max((self._extents.get(id(child), (0, 0))[1] for child in _children(node)), default=0)
            self._extents[id(node)] = self._values - values_before + 1, depth + 1
        values, depth = self._extents[id(node)]
        self._values = values_before + values
        self._depth -= 1
        self._refuse_past_limits(self._depth + depth)
        return node

    def _refuse_past_limits(self, depth: int) -> None:
        if depth > DEEPEST:
            raise _TooLargeError(f"is nested more than {DEEPEST} deep")
        if self._values > MOST_VALUES:
            raise _TooLargeError(f"holds more than {MOST_VALUES:,} values, counting each use of an anchor")

    def construct_scalar(self, node: Any) -> Any:
        text = super().construct_scalar(node)
        return "" if node.style is None and text in ("null", "~") else text

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        self._conditions.update(value for key, value in node.value if key.value == "where")
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        quoted = {key.value for key, value in node.value if isinstance(value, yaml.ScalarNode) and value.style}
        pairs = super().construct_mapping(node, deep).items()
        return {key: value for key, value in pairs if value != "" or (key in quoted and node in self._conditions)}


def read_form[F: Form](path: Path, form: type[F]) -> F:
    try:
        content = yaml.load(path.read_bytes(), _TextLoader)
    except _TooLargeError as error:
        raise InputError(f"{path} {error}. Write it as plain lines of the form 'key: value'.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"{path}{line}: {error.problem}. Indent with spaces, and put 'single quotes' round a value that holds "
            "a colon or a backslash."
        ) from None
    except yaml.YAMLError:
        raise InputError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    return check_form(content or {}, form, str(path))


def check_form[F: Form](content: object, form: type[F], origin: str) -> F:
    try:
        return form.model_validate(content)
    except ValidationError as error:
        raise InputError("\n".join(f"{origin}: {_explain(fault, form)}" for fault in error.errors())) from None


def _explain(fault: ErrorDetails, form: type[Form]) -> str:
    place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"] if part != "[key]")
    if fault["type"] == "string_type" and isinstance(fault["input"], list | dict):
        return f"{place} should be one value. Put 'single quotes' round it if it holds brackets."
    if fault["type"] in ("model_type", "dict_type"):
        return f"{place or 'the file'} should hold lines of the form 'key: value', with a space after the colon."
    if fault["type"] == "missing":
        return f"'{place}' is missing. Add it."
    if fault["type"] != "extra_forbidden":
        return f"{place}: {fault['msg'].removeprefix('Value error, ')} (found {fault['input']!r})."
    known = _keys_at(form, fault["loc"][:-1])
    close = get_close_matches(str(fault["loc"][-1]).lower(), known, n=1)
    return f"unknown key '{place}'. " + (f"Did you mean '{close[0]}'?" if close else f"Use: {', '.join(known)}.")


def _keys_at(form: type[Form], path: tuple[int | str, ...]) -> list[str]:
    for step in path:
        if field := form.model_fields.get(str(step)):
            inner = get_args(field.annotation)
            options = (field.annotation, *inner, *(part for one in inner for part in get_args(one)))
            form = next((one for one in options if isinstance(one, type) and issubclass(one, Form)), form)
    return list(form.model_fields)
