"""What a call did, as plain values."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Location:
    file: str
    line: int
    label: str


@dataclass(frozen=True)
class Diagnostic:
    """A finding, with the fields that it has in the JSON report. `str` gives the text that the command prints."""

    kind: str
    severity: Literal["error", "warning"]
    message: str
    count: int
    locations: tuple[Location, ...]
    kernel: str
    core: str
    notes: tuple[str, ...]
    fix: str
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Tiling:
    """What an operator's host code decided for one call."""

    key: int
    blocks: int
    workspace_bytes: int
    fields: dict[str, str]
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class Run:
    """One call. `launches` holds the JSON report's entries. A direct launch has neither outputs nor a tiling."""

    outputs: tuple[Any, ...]
    tiling: Tiling | None
    diagnostics: tuple[Diagnostic, ...]
    launches: tuple[dict[str, Any], ...]
