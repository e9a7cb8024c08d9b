"""An operator's signature, as its OpDef states it."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Parameter:
    """An input or output. `types` has NumPy's name for its type in each of the operator's type combinations."""

    name: str
    presence: Literal["required", "optional", "list"]
    types: tuple[str, ...]
    updates: int | None = None
    """For an output that is an input updated in place: that input's position."""


@dataclass(frozen=True)
class Attribute:
    """`type` is written as an annotation: "int", "list[float]"."""

    name: str
    type: str
    required: bool
    default: Any


@dataclass(frozen=True)
class Definition:
    name: str
    inputs: tuple[Parameter, ...]
    outputs: tuple[Parameter, ...]
    attributes: tuple[Attribute, ...]
    infers_shapes: bool

    def __str__(self) -> str:
        forms = {"required": "{}", "optional": "{}=None", "list": "[{}, ...]"}
        words = [forms[given.presence].format(given.name) for given in self.inputs]
        words += [f"{a.name}: {a.type}" + ("" if a.required else f" = {a.default!r}") for a in self.attributes]
        return f"{self.name}({', '.join(words)}) -> {', '.join(output.name for output in self.outputs)}"
