"""The cases of a sweep: drawing them near the edges, and making them smaller."""

import json
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .definition import Attribute, Definition
from .errors import ArgumentError

_BLOCK_BYTES = 32
_REPEAT_BYTES = 256
_MOST_REPEATS = 255
_UB_BYTES = 192 << 10
_USUAL_AXES = ("batch", "rows", "n")
_ATTEMPTS = 1000

# The value of each size and attribute, and of "rank", "tensors", "types", "soc" and "seed".
Point = dict[str, Any]


@dataclass(frozen=True)
class Case:
    """`inputs` has each tensor as [type, shape], and `values` the ranges that differ from the usual ones."""

    inputs: dict[str, list[Any]]
    attributes: dict[str, Any]
    soc: str
    seed: int
    values: dict[str, Sequence[float]] = field(default_factory=dict)

    @staticmethod
    def parse(text: str) -> "Case":
        try:
            return Case(**json.loads(text))
        except (TypeError, ValueError) as error:
            raise ArgumentError(f"a case is the JSON text that a sweep prints: {error}") from None

    def __str__(self) -> str:
        return json.dumps({name: value for name, value in vars(self).items() if value != {} or name != "values"})

    def arguments(self, *, blank: bool = False) -> dict[str, Any]:
        generator = np.random.default_rng(self.seed)

        def tensor(name: str, type_name: str, shape: list[int]) -> Any:
            if blank:
                return np.ones(shape, type_name)
            if "float" in type_name or "complex" in type_name:
                low, high = self.values.get(name, (-2, 2))
                real = generator.uniform(low, high, shape)
                imaginary = 1j * generator.uniform(low, high, shape) if "complex" in type_name else 0
                return np.asarray(real + imaginary).astype(type_name)
            usual = {"bool": (0, 1), "int4": (-8, 7)}.get(type_name, (0, 100) if type_name[0] == "u" else (-50, 50))
            low, high = self.values.get(name, usual)
            return np.asarray(generator.integers(int(low), int(high), shape, endpoint=True)).astype(type_name)

        return self.attributes | {
            name: tensor(name, *given) if isinstance(given[0], str) else [tensor(name, *item) for item in given]
            for name, given in self.inputs.items()
        }


def _is_drawable(type_name: str) -> bool:
    return type_name in np.sctypeDict and type_name not in ("int2", "uint1") and "_e" not in type_name


class _Lazy(dict[str, Any]):
    """Draws a name when an expression first needs it."""

    def __init__(self, space: "Space", generator: random.Random, known: Point) -> None:
        super().__init__(known)
        self.space, self.generator = space, generator
        self.last_axis = 1

    def __missing__(self, name: str) -> Any:
        if name in ("min", "max"):
            raise KeyError(name)
        value = self[name] = self.space.draw_value(name, self)
        return value


class Space:
    """All the cases of one operator, within the user's limits."""

    def __init__(
        self,
        definition: Definition,
        *,
        shapes: Mapping[str, str],
        limits: Mapping[str, Any],
        values: Mapping[str, Sequence[Any]],
        types: Sequence[str],
        cores: Mapping[str, int],
        max_elements: int,
    ) -> None:
        self._shapes, self._limits, self._values = shapes, limits, values
        self._cores, self._max_elements = cores, max_elements
        self._attributes = {attribute.name: attribute for attribute in definition.attributes}
        self._inputs = [p for p in definition.inputs if p.presence != "optional" or p.name in shapes]
        self.tiles: list[int] = []
        for name in [*shapes, *values]:
            if name not in [parameter.name for parameter in definition.inputs]:
                raise ArgumentError(f"'{name}' is not an input of {definition}")
        named = {word for shape in shapes.values() for word in self._compiled(shape).co_names}
        for name in limits:
            if name not in (*named, *self._attributes, *_USUAL_AXES, "rank", "tensors"):
                raise ArgumentError(f"'{name}' has limits, but is neither in a shape nor an attribute of {definition}")
        combinations = dict.fromkeys(zip(*(parameter.types for parameter in self._inputs), strict=True))
        self._combinations = [c for c in combinations if all(map(_is_drawable, c)) and (not types or c[0] in types)]
        if not self._combinations:
            raise ArgumentError(
                f"{definition.name} takes {sorted({c[0] for c in combinations})}, of which none is left"
            )

    @staticmethod
    def _compiled(expression: str) -> Any:
        try:
            return compile(f"[{expression}]", "<shape>", "eval")
        except SyntaxError:
            raise ArgumentError(f"'{expression}' should be sizes with commas between, such as 'rows, 2 * n'") from None

    def _evaluate(self, expression: Any, point: Point) -> list[Any]:
        if not isinstance(expression, str):
            return [expression]
        try:
            return list(eval(self._compiled(expression), {"__builtins__": {"min": min, "max": max}}, point))
        except (ArithmeticError, NameError, RecursionError, TypeError) as error:
            raise ArgumentError(f"'{expression}' cannot be worked out: {error}") from None

    def _shape(self, name: str, point: Point) -> list[int]:
        if name in self._shapes:
            # The last axis is drawn first, since the others make do with the elements that it leaves.
            for size in reversed(self._compiled(self._shapes[name]).co_names):
                self._evaluate(size, point)
            return [int(size) for size in self._evaluate(self._shapes[name], point)]
        axes = [point[axis] for axis in _USUAL_AXES[::-1][: point["rank"]]][::-1]
        return [1] * (point["rank"] - len(axes)) + axes

    def case(self, point: Point) -> Case:
        inputs: dict[str, list[Any]] = {}
        for parameter, type_name in zip(self._inputs, self._combinations[point["types"]], strict=True):
            tensor = [type_name, self._shape(parameter.name, point)]
            inputs[parameter.name] = [tensor] * point["tensors"] if parameter.presence == "list" else tensor
        attributes = {name: point[name] for name in self._attributes}
        values = {name: [self._evaluate(end, point)[0] for end in ends] for name, ends in self._values.items()}
        return Case(inputs, attributes, point["soc"], point["seed"], dict(values))

    def _bounds(self, name: str, point: Point) -> tuple[Any, Any]:
        limit = self._limits.get(name)
        if isinstance(limit, tuple):
            return self._evaluate(limit[0], point)[0], self._evaluate(limit[1], point)[0]
        return (limit[0], limit[-1]) if isinstance(limit, range) else (1, self._max_elements)

    def _allows(self, point: Point) -> bool:
        for name, limit in self._limits.items():
            if name in point and isinstance(limit, tuple):
                low, high = self._bounds(name, point)
                if not low <= point[name] <= high:
                    return False
            elif name in point and point[name] not in limit:
                return False
        shapes = [self._shape(parameter.name, point) for parameter in self._inputs]
        return all(min(shape, default=0) >= 0 and math.prod(shape) <= self._max_elements for shape in shapes)

    def _element_edges(self, point: Point) -> list[int]:
        """Counts of elements at which a kernel may take another path."""
        size = np.dtype(self._combinations[point["types"]][0]).itemsize
        block, cores = _BLOCK_BYTES // size, self._cores[point["soc"]]
        repeat, whole = _REPEAT_BYTES // size, _UB_BYTES // size
        fixed = [1, block, 32, repeat, _MOST_REPEATS * repeat, cores, cores * block, whole, whole // 2, whole // 3]
        return fixed + [1024, 4096] + self.tiles + [cores * tile for tile in self.tiles]

    def _near_edge(self, point: _Lazy, low: int, high: int) -> int:
        generator = point.generator
        edges = self._element_edges(point)
        if len(point.keys() - self._attributes.keys() - {"types", "soc", "seed", "rank", "tensors"}) == 0:
            step = generator.choice([1, 1, edges[1]])
        else:
            # An outer axis counts rows: of a tile, of the cores, and of the fields that count repeats and bursts.
            cores, step = self._cores[point["soc"]], 1
            per_tile = [max(tile // point.last_axis, 1) for tile in self.tiles]
            edges = [1, 1, 2, cores, cores, 256, 4096, 65536, *per_tile, *(cores * rows for rows in per_tile)]
        for _ in range(20):
            size = generator.choice(edges) * generator.choice([1, 1, 1, 2, 3]) + step * generator.choice([-1, 0, 0, 1])
            if generator.random() < 0.15:
                size = int(max(high, 1) ** generator.random())
            if low <= size <= high:
                return size
        return generator.choice([low, max(low, high)])

    def _draw_attribute(self, attribute: Attribute, point: _Lazy) -> Any:
        generator = point.generator
        if attribute.type == "bool":
            return generator.random() < 0.5
        if not attribute.required:
            return attribute.default
        if attribute.type == "float":
            return generator.choice([0.5, 1.0, 2.0])
        if attribute.type != "int":
            raise ArgumentError(f"give the values of the attribute '{attribute.name}' in LIMITS, or with --limit")
        if attribute.name in ("axis", "dim"):
            return generator.randrange(len(self._shape(self._inputs[0].name, point)) or 1)
        edges = [edge + step for edge in [*self._element_edges(point), point.last_axis] for step in (-1, 0, 1)]
        return generator.choice([size for size in edges if 1 <= size <= point.last_axis] or [1])

    def draw_value(self, name: str, point: _Lazy) -> Any:
        limit, generator = self._limits.get(name), point.generator
        if isinstance(limit, list):
            return generator.choice(limit)
        if limit is None and name in self._attributes:
            return self._draw_attribute(self._attributes[name], point)
        if limit is None and name in ("rank", "tensors"):
            return generator.choice([1, 2, 2, 3])
        low, high = self._bounds(name, point)
        if isinstance(low, float) or isinstance(high, float):
            return generator.uniform(low, high)
        if name in ("rank", "tensors") or high - low < 16:
            size = generator.randint(low, max(low, high))
        else:
            taken = [point[other] for other in self.sizes(point) if other not in self._attributes]
            size = self._near_edge(point, low, min(high, self._max_elements // max(math.prod(taken), 1)))
        if isinstance(limit, range):
            size -= (size - low) % limit.step
        if name not in ("rank", "tensors") and not self.sizes(point):
            point.last_axis = max(size, 1)
        return size

    def draw(self, generator: random.Random, seed: int) -> Point:
        socs = list(self._cores)
        for _ in range(_ATTEMPTS):
            soc = socs[0] if generator.random() < 0.5 else generator.choice(socs)
            point = _Lazy(self, generator, {"types": generator.randrange(len(self._combinations)), "soc": soc})
            point["seed"] = seed
            self.case(point)
            if self._allows(point):
                return dict(point)
        raise ArgumentError(f"no case fits the limits with at most {self._max_elements} elements in a tensor")

    def sizes(self, point: Point) -> list[str]:
        """The names that shrinking may lower."""
        fixed = ("types", "soc", "seed", "rank", "tensors")
        return [
            name
            for name, value in point.items()
            if name not in fixed
            and type(value) is int
            and (name in self._limits or name not in self._attributes or self._attributes[name].required)
        ]

    def weight(self, point: Point) -> tuple[int, int]:
        elements = sum(math.prod(self._shape(parameter.name, point)) for parameter in self._inputs)
        return elements * point.get("tensors", 1), sum(abs(point[name]) for name in self.sizes(point))

    def changed(self, point: Point, changes: Point) -> Point | None:
        """An attribute that counts elements follows a size down."""
        result = point | changes
        for name in self.sizes(point):
            if name in self._attributes and name not in changes and "n" in changes:
                result[name] = min(result[name], max(changes["n"], 1))
        return result if result != point and self._allows(result) else None

    def smaller_values(self, name: str, point: Point) -> list[int]:
        """In rising order."""
        limit = self._limits.get(name)
        edges = [edge + step for edge in [2, *self._element_edges(point)] for step in (-1, 0, 1)]
        values = limit if isinstance(limit, list) else [self._bounds(name, point)[0], *edges, point[name] // 2]
        return sorted({value for value in values if value < point[name] and (value > 0 or limit is not None)})

    def simplifications(self, point: Point) -> Iterator[Point]:
        yield {"soc": next(iter(self._cores))}
        if point.get("rank") == len(_USUAL_AXES):
            yield {"rank": 2, "rows": point["rows"] * point["batch"], "batch": 1}
        if point.get("rank") == 2 and "rows" in point:
            yield {"rank": 1, "n": point["n"] * point["rows"], "rows": 1}
        if "tensors" in point:
            yield {"tensors": 1}
