"""Several agents in one world, in the shape of PettingZoo's ParallelEnv."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np

from mcp_world.codec import ACTIONS, Action, Encoder, ObservationKind
from mcp_world.connection import Connection, Json, ToolError
from mcp_world.seat import Seat
from mcp_world.task import Task

_MOST_DRAWS = 100


class ParallelWorldEnv:
    """Each step is one round. An agent with no action waits; one whose game is over leaves `agents`."""

    metadata = {"name": "mcp_world", "render_modes": ["ansi"], "is_parallelizable": True}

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
        self.connection = connection or Connection()
        self._owns_connection = connection is None
        self._encoder = Encoder(observation, radius)
        self._generator = np.random.default_rng()
        self.agents: list[str] = []
        # Only the server knows who plays, so one episode is started to ask.
        first = self._handles(np.random.default_rng(0))
        # Generated worlds name their agents anew each time, and a trainer needs the same names throughout.
        self.possible_agents = list(first) if task.world else [f"agent_{n}" for n in range(len(first))]
        self.seats = self._seated(first)
        self.observation_spaces = {agent: self._encoder.space() for agent in self.seats}
        self.action_spaces: dict[str, gymnasium.Space[Any]] = {
            agent: gymnasium.spaces.Discrete(len(ACTIONS)) for agent in self.seats
        }

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "ParallelWorldEnv":
        return self

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> tuple[Json, Json]:
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        self.seats = self._start()
        self.agents = list(self.seats)
        self._observe()
        return self._each("observation"), self._each("info")

    def step(self, actions: Mapping[str, Action]) -> tuple[Json, Json, Json, Json, Json]:
        if unknown := set(actions) - set(self.seats):
            raise ValueError(f"no agent is called {sorted(unknown)}; the agents are {self.agents}")
        choices = [self.seats[agent].act_call(actions.get(agent, 0), observe=False) for agent in self.agents]
        outcomes = zip(self.agents, self.connection.try_all(choices), strict=True)
        errors = {agent: str(outcome) for agent, outcome in outcomes if isinstance(outcome, ToolError)}
        # The others have chosen, so the round has to be finished.
        self.connection.call_all([self.seats[agent].act_call(0, observe=False) for agent in errors])
        self._observe()
        for agent, error in errors.items():
            self.seats[agent].error = error
        observations, rewards, infos = self._each("observation"), self._each("reward"), self._each("info")
        terminated, truncated = self._each("terminated"), self._each("truncated")
        self.agents = [agent for agent in self.agents if not (terminated[agent] or truncated[agent])]
        return observations, rewards, terminated, truncated, infos

    def render(self) -> str | None:
        return "\n\n".join(seat.text for seat in self.seats.values()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        if self._owns_connection:
            self.connection.close()

    def _start(self) -> dict[str, Seat]:
        for _ in range(_MOST_DRAWS):
            handles = self._handles(self._generator)
            if len(handles) == self.max_num_agents:
                return self._seated(handles)
        raise ValueError("the task's worlds differ in their number of agents; say how many there are")

    def _handles(self, generator: np.random.Generator) -> dict[str, str]:
        (started,) = self.connection.call_all([self.task.start_call(generator)])
        return started.data.get("seats") or {started.data["agent"]: started.data["episode"]}

    def _seated(self, handles: dict[str, str]) -> dict[str, Seat]:
        pairs = zip(self.possible_agents, handles.values(), strict=True)
        return {agent: Seat(handle, self._encoder) for agent, handle in pairs}

    def _observe(self) -> None:
        results = self.connection.call_all([self.seats[agent].observe_call() for agent in self.agents])
        for agent, result in zip(self.agents, results, strict=True):
            self.seats[agent].update(result)

    def _each(self, attribute: str) -> Json:
        return {agent: getattr(self.seats[agent], attribute) for agent in self.agents}
