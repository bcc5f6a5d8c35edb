"""One agent's place in one episode, which all three environments are made of."""

from typing import Any

from mcp_world.codec import Action, Encoder, action_mask, call_for
from mcp_world.connection import Call, Json, Result


class Seat:
    def __init__(self, handle: str, encoder: Encoder) -> None:
        self.handle = handle
        self.text = ""
        self.reward = 0.0
        self.error = ""  # why the latest call was malformed
        self._encoder = encoder
        self._seen: Json = {}

    def observe_call(self) -> Call:
        return "observe", {"episode": self.handle}

    def act_call(self, action: Action, observe: bool) -> Call:
        return "act", {"episode": self.handle, "actions": [call_for(self._seen, action)], "observe": observe}

    def update(self, result: Result) -> None:
        """Takes the answer to either call."""
        earned_before = self._seen.get("reward", 0.0)
        self._seen = result.data.get("observation", result.data)
        self._seen.pop("episode", None)  # it is random, and equal seeds must give equal infos
        self.text = result.text
        self.reward = float(self._seen["reward"] - earned_before)
        self.error = ""

    @property
    def terminated(self) -> bool:
        return bool(self._seen["terminated"])

    @property
    def truncated(self) -> bool:
        return bool(self._seen["truncated"])

    @property
    def observation(self) -> str | dict[str, Any]:
        return self._encoder.encode(self.text, self._seen)

    @property
    def info(self) -> Json:
        seen = self._seen
        return {
            "action_mask": action_mask(seen),
            "success": seen["success"],
            "error": self.error,
            "seen": seen,
        }


def only_seat(started: Result, encoder: Encoder) -> Seat:
    if "seats" in started.data:
        raise ValueError("that world has several agents; use ParallelWorldEnv")
    return Seat(started.data["episode"], encoder)
