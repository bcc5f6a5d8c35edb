"""MCP over the standard input and output of an mcp-world server that this process starts."""

import contextlib
import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Call = tuple[str, Json]

# Requests sent ahead of their answers must fit in the pipe, or both sides would wait to write.
_BYTES_IN_FLIGHT = 8192


class ServerError(RuntimeError):
    """The server could not be started, went away, or rejected the request itself."""


class ToolError(ValueError):
    """The server called a tool call malformed; the message says why."""


@dataclass(frozen=True)
class Result:
    text: str
    data: Json


def find_program(name: str) -> str:
    """The path of mcp-world or mcp-play: in the folder MCP_WORLD_BIN if that is set, else on the PATH."""
    path = shutil.which(name, path=os.environ.get("MCP_WORLD_BIN"))
    if path is None:
        raise ServerError(f"{name} was not found; install it, or set MCP_WORLD_BIN to the folder that has it")
    return path


class Connection:
    """A server in the operator role. By default nothing is kept; name a `db` to keep the episodes."""

    def __init__(self, db: str | os.PathLike[str] = ":memory:", options: Sequence[str] = ()) -> None:
        command = [find_program("mcp-world"), "serve", "--role=operator", f"--db={os.fspath(db)}", *options]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin is not None and self._process.stdout is not None
        self._input, self._output = self._process.stdin, self._process.stdout
        self._last_id = 0
        client = {"name": "mcp-world-python", "version": "1"}
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}
        self._exchange("initialize", [hello])
        self._send(b'{"jsonrpc":"2.0","method":"notifications/initialized"}\n')

    def call(self, tool: str, **arguments: object) -> Result:
        return self.call_all([(tool, arguments)])[0]

    def call_all(self, calls: Sequence[Call]) -> list[Result]:
        """Makes the calls without waiting for each answer. If one is malformed, the others still run."""
        results = []
        for outcome in self.try_all(calls):
            if isinstance(outcome, ToolError):
                raise outcome
            results.append(outcome)
        return results

    def try_all(self, calls: Sequence[Call]) -> list[Result | ToolError]:
        """The same, with an error in place of each malformed call's result."""
        answers = self._exchange("tools/call", [{"name": tool, "arguments": given} for tool, given in calls])
        return [_result_of(answer) for answer in answers]

    def close(self) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._input.close()
        self._output.close()
        self._process.wait()

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _exchange(self, method: str, requests: Sequence[Json]) -> list[Json]:
        first_id = self._last_id + 1
        answers: dict[int, Json] = {}
        unsent = b""
        for params in requests:
            line = json.dumps({"jsonrpc": "2.0", "id": self._last_id + 1, "method": method, "params": params})
            if unsent and len(unsent) + len(line) > _BYTES_IN_FLIGHT:
                self._send(unsent)
                self._receive(answers, first_id)
                unsent = b""
            self._last_id += 1
            unsent += line.encode() + b"\n"
        self._send(unsent)
        self._receive(answers, first_id)
        for answer in answers.values():
            if "error" in answer:
                raise ServerError(answer["error"]["message"])
        return [answers[number]["result"] for number in sorted(answers)]

    def _send(self, lines: bytes) -> None:
        try:
            self._input.write(lines)
            self._input.flush()
        except BrokenPipeError:
            raise self._gone() from None

    def _receive(self, answers: dict[int, Json], first_id: int) -> None:
        while len(answers) <= self._last_id - first_id:
            line = self._output.readline()
            if not line:
                raise self._gone()
            message = json.loads(line)
            if "id" not in message and "error" in message:
                raise ServerError(message["error"]["message"])
            # An older id answers a call that Ctrl-C interrupted.
            if message.get("id", 0) >= first_id:
                answers[message["id"]] = message

    def _gone(self) -> ServerError:
        return ServerError(f"the server ended with exit code {self._process.wait()}; see its standard error")


def _result_of(answer: Json) -> Result | ToolError:
    blocks = {block["type"]: block for block in answer["content"]}
    if answer.get("isError"):
        return ToolError(blocks["text"]["text"])
    return Result(blocks["text"]["text"], answer.get("structuredContent", {}))
