"""Between the server's observations and calls, and Gymnasium's spaces."""

import string
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from mcp_world.connection import Json

ObservationKind = Literal["grid", "text"]
Action = int | np.integer[Any] | Mapping[str, Any]

_DIRECTIONS = ("up", "down", "left", "right", "forward", "turn_left", "turn_right")
_CHOICES_PER_TOOL = 4

# A move's direction, or a tool with which of its available uses is meant: ("toggle", 1) is the second.
ACTIONS: tuple[tuple[str, str | int], ...] = (
    ("wait", 0),
    *(("move", direction) for direction in _DIRECTIONS),
    *((tool, nth) for tool in ("pick", "place", "toggle", "attack") for nth in range(_CHOICES_PER_TOOL)),
)

COMPONENTS = ("holder", "pickable", "surface", "container", "openable", "toggleable", "blocking", "pushable")
FLAGS = ("is_open", "is_toggled", "is_locked", "is_held")
COLORS = ("red", "green", "blue", "purple", "yellow", "grey")
_MOST_TEXT = 1 << 20
_BITS = {name: 1 << index for names in (COMPONENTS, FLAGS) for index, name in enumerate(names)}
_WANTED = 1 << len(FLAGS)


def _uses(observation: Json, tool: str) -> list[str]:
    return [words for words in observation["available"] if words.partition(" ")[0] == tool]


def action_mask(observation: Json) -> NDArray[np.int8]:
    available = observation["available"]
    counts = {"wait": 1}
    for words in available:
        tool = words.partition(" ")[0]
        counts[tool] = counts.get(tool, 0) + 1
    works = [
        f"move {which}" in available if isinstance(which, str) else which < counts.get(tool, 0)
        for tool, which in ACTIONS
    ]
    return np.array(works, dtype=np.int8)


def _place_arguments(observation: Json, words: str) -> Json:
    for item in ("", *observation["holding"]):
        start = f"place {item}".rstrip()
        if words == start or words.startswith((f"{start} on ", f"{start} in ")):
            return {"item": item, "target": words[len(start) + len(" on ") :]}
    raise ValueError(f"the server offered an action that this client cannot read: {words!r}")


def call_for(observation: Json, action: Action) -> Json:
    """An index of ACTIONS as a call; one that names a use that is not there waits. A call stays as it is."""
    if isinstance(action, Mapping):
        return dict(action)
    if isinstance(action, str) or not 0 <= action < len(ACTIONS):
        raise ValueError(f"action {action!r} is neither a tool call nor from 0 to {len(ACTIONS) - 1}")
    tool, which = ACTIONS[action]
    if isinstance(which, str):
        return {"tool": tool, "arguments": {"direction": which}}
    uses = _uses(observation, tool)
    if which >= len(uses):
        return {"tool": "wait"}
    if tool == "place":
        return {"tool": tool, "arguments": _place_arguments(observation, uses[which])}
    return {"tool": tool, "arguments": {"entity_id": uses[which].partition(" ")[2]}}


def _names_in(arguments: list[Any]) -> set[str]:
    names = {argument for argument in arguments if isinstance(argument, str)}
    return names.union(*(_names_in(rule["args"]) for rule in arguments if isinstance(rule, dict)))


class Encoder:
    """Makes observations: the server's text, or a square of cells centred on the agent."""

    def __init__(self, kind: ObservationKind, radius: int) -> None:
        if kind not in ("grid", "text"):
            raise ValueError(f'observation is "grid" or "text", not {kind!r}')
        self._kind, self._radius, self._side = kind, radius, 2 * radius + 1

    def space(self) -> spaces.Space[Any]:
        if self._kind == "text":
            return spaces.Text(_MOST_TEXT, charset=string.printable)
        grid = spaces.Box(0, 255, (self._side, self._side, 4), np.uint8)
        return spaces.Dict({"grid": grid, "direction": spaces.Discrete(4)})

    def encode(self, text: str, observation: Json) -> str | dict[str, Any]:
        if self._kind == "text":
            return text.encode("ascii", "backslashreplace").decode()[:_MOST_TEXT]
        left, top = (value - self._radius for value in observation["pos"])
        cells = bytearray(self._side * self._side * 4)
        cells[::4] = self._terrain(observation, left, top)
        wanted = _names_in(observation["clauses"])
        # What is held comes last, so that the middle cell shows it.
        for entity in sorted(observation["entities"], key=lambda entity: "held_by" in entity):
            x, y = entity["pos"][0] - left, entity["pos"][1] - top
            if entity["id"] == observation["agent"] or not (0 <= x < self._side and 0 <= y < self._side):
                continue
            at = (y * self._side + x) * 4
            cells[at + 1] = sum(_BITS.get(name, 0) for name in entity["components"])
            cells[at + 2] = 1 + (COLORS.index(entity["color"]) + 1 if entity.get("color") in COLORS else 0)
            cells[at + 3] = sum(_BITS.get(name, 0) for name, is_set in entity["flags"].items() if is_set)
            cells[at + 3] |= _WANTED if entity["id"] in wanted else 0
        grid = np.frombuffer(cells, np.uint8).reshape(self._side, self._side, 4)
        return {"grid": grid, "direction": np.int64(observation.get("dir", 0))}

    def _terrain(self, observation: Json, left: int, top: int) -> bytes:
        codes = bytearray(256)
        for symbol, tile in observation["legend"].items():
            codes[ord(symbol)] = 2 if not tile["walkable"] else 3 if tile["deadly"] else 1
        x, y = left - observation["origin"][0], top - observation["origin"][1]
        rows = observation["map"]
        margin = "?" * min(max(-x, 0), self._side)
        cropped = (
            (margin + rows[row][max(x, 0) : max(x + self._side, 0)] if 0 <= row < len(rows) else "").ljust(
                self._side, "?"
            )
            for row in range(y, y + self._side)
        )
        return "".join(cropped).encode().translate(codes)
