"""One agent in one world at a time, as a Gymnasium environment."""

from typing import Any

import gymnasium

from mcp_world.codec import ACTIONS, Action, Encoder, ObservationKind
from mcp_world.connection import Connection, Json
from mcp_world.seat import Seat, only_seat
from mcp_world.task import Task


class WorldEnv(gymnasium.Env[Any, Action]):
    """An action is an index of ACTIONS, or a call such as {"tool": "pick", "arguments": {...}}."""

    metadata = {"render_modes": ["ansi"], "render_fps": 8}

    def __init__(
        self,
        task: Task,
        observation: ObservationKind = "grid",
        radius: int = 7,
        connection: Connection | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.task = task
        self.render_mode = render_mode
        self._encoder = Encoder(observation, radius)
        self.observation_space = self._encoder.space()
        self.action_space: gymnasium.Space[Any] = gymnasium.spaces.Discrete(len(ACTIONS))
        self.connection = connection or Connection()
        self._owns_connection = connection is None
        self._seat: Seat | None = None

    @property
    def seat(self) -> Seat:
        """The present episode; `seat.handle` names it to the server and to mcp-world's commands."""
        if self._seat is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._seat

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Any, Json]:
        super().reset(seed=seed)
        (started,) = self.connection.call_all([self.task.start_call(self.np_random)])
        self._seat = seat = only_seat(started, self._encoder)
        seat.update(*self.connection.call_all([seat.observe_call()]))
        return seat.observation, seat.info

    def step(self, action: Action) -> tuple[Any, float, bool, bool, Json]:
        seat = self.seat
        seat.update(*self.connection.call_all([seat.act_call(action, observe=True)]))
        return seat.observation, seat.reward, seat.terminated, seat.truncated, seat.info

    def render(self) -> Any:
        return self.seat.text if self.render_mode == "ansi" else None

    def close(self) -> None:
        if self._owns_connection:
            self.connection.close()
