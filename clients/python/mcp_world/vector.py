"""Many episodes stepped together on one server."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array
from numpy.typing import NDArray

from mcp_world.codec import ACTIONS, Action, Encoder, ObservationKind
from mcp_world.connection import Connection, Json, ToolError
from mcp_world.seat import Seat, only_seat
from mcp_world.task import Task


class VectorWorldEnv(VectorEnv[Any, Any, Any]):
    """An episode that has ended is replaced at the next step, which ignores its action."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        task: Task,
        num_envs: int,
        observation: ObservationKind = "grid",
        radius: int = 7,
        connection: Connection | None = None,
    ) -> None:
        self.task = task
        self.num_envs = num_envs
        self._encoder = Encoder(observation, radius)
        self.single_observation_space = self._encoder.space()
        self.single_action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.connection = connection or Connection()
        self._owns_connection = connection is None
        self.seats: list[Seat] = []

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Any, Json]:
        super().reset(seed=seed)
        self.seats = self._start(self.num_envs)
        return self._observations(), self._infos()

    def step(
        self, actions: Sequence[Action] | NDArray[np.integer[Any]]
    ) -> tuple[Any, NDArray[Any], NDArray[Any], NDArray[Any], Json]:
        if not self.seats:
            raise gymnasium.error.ResetNeeded("call reset() first")
        ended = [index for index, seat in enumerate(self.seats) if seat.terminated or seat.truncated]
        pairs = zip(self.seats, actions, strict=True)
        playing = [(seat, action) for seat, action in pairs if not (seat.terminated or seat.truncated)]
        results = self.connection.try_all([seat.act_call(action, observe=True) for seat, action in playing])
        for (seat, _), result in zip(playing, results, strict=True):
            if isinstance(result, ToolError):
                seat.reward, seat.error = 0.0, str(result)
            else:
                seat.update(result)
        for index, seat in zip(ended, self._start(len(ended)), strict=True):
            self.seats[index] = seat
        rewards = np.array([seat.reward for seat in self.seats])
        terminated = np.array([seat.terminated for seat in self.seats])
        truncated = np.array([seat.truncated for seat in self.seats])
        return self._observations(), rewards, terminated, truncated, self._infos()

    def close_extras(self, **_: object) -> None:
        if self._owns_connection:
            self.connection.close()

    def _start(self, count: int) -> list[Seat]:
        started = self.connection.call_all([self.task.start_call(self.np_random) for _ in range(count)])
        seats = [only_seat(result, self._encoder) for result in started]
        for seat, result in zip(
            seats, self.connection.call_all([s.observe_call() for s in seats]), strict=True
        ):
            seat.update(result)
        return seats

    def _observations(self) -> Any:
        space = self.single_observation_space
        return concatenate(
            space, [seat.observation for seat in self.seats], create_empty_array(space, self.num_envs)
        )

    def _infos(self) -> Json:
        each = [seat.info for seat in self.seats]
        infos = {name: np.array([info[name] for info in each]) for name in each[0]}
        return infos | {f"_{name}": np.ones(self.num_envs, dtype=bool) for name in infos}
