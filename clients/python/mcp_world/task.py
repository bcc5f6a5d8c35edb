"""What an environment plays."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mcp_world.connection import Call, Json

_SEEDS = 2**52


@dataclass(frozen=True)
class Task:
    """A new world each episode from a `prompt` or a `brief`; or one `world` every time.

    `world` is a spec or scene as a dict, a file, a stored world's id or an example's name.
    `level` picks one of a Sokoban file's, from 0.
    """

    prompt: str | None = None
    brief: Json | None = None
    world: Json | str | os.PathLike[str] | None = None
    difficulty: str | None = None
    size: str | None = None
    movement: str | None = None
    view: str | None = None
    level: int | None = None

    def __post_init__(self) -> None:
        if sum(source is not None for source in (self.prompt, self.brief, self.world)) != 1:
            raise ValueError("give exactly one of prompt, brief and world")
        if self.world is not None and (self.difficulty or self.size or self.movement):
            raise ValueError("difficulty, size and movement need a prompt or a brief, not a world")
        if self.level is not None and not (
            isinstance(self.world, str | os.PathLike) and Path(self.world).exists()
        ):
            raise ValueError("level needs a world that is a Sokoban file")

    def start_call(self, generator: np.random.Generator) -> Call:
        """The tool call that starts the next episode."""
        seed = int(generator.integers(_SEEDS))
        arguments = {name: value for name, value in vars(self).items() if value is not None} | {"seed": seed}
        if self.world is None:
            return "generate_world", arguments
        del arguments["world"]
        if isinstance(self.world, dict):
            return "load_world", arguments | {"spec": self.world}
        if isinstance(self.world, str) and not os.path.exists(self.world):
            return "start_episode", arguments | {"world": self.world}
        return "load_world", arguments | {"spec": Path(self.world).read_text(encoding="utf-8-sig")}
