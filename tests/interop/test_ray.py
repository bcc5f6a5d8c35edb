"""Sharded jobs on a local Ray cluster, with a worker killed, equal the one-machine run."""

import contextlib
import json
import os
import shlex
import sqlite3
import subprocess

import pytest

os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")  # loopback only

import ray  # noqa: E402
from mcp_world import cluster  # noqa: E402

BIN = os.environ["MCP_WORLD_BIN"]
PROMPT = "grab the key, open the door, and reach the exit_sign"


@pytest.fixture(scope="module")
def traps(tmp_path_factory):
    """Wraps each program so that the first shard to finish kills its worker before the result is returned."""
    folder = tmp_path_factory.mktemp("bin")
    for name in ("mcp-world", "mcp-play"):
        wrapper = folder / name
        wrapper.write_text(
            f'#!/bin/sh\n{shlex.quote(os.path.join(BIN, name))} "$@" || exit\n'
            '[ "$1" != merge ] && mkdir "$0.killed" 2>/dev/null && kill -9 $PPID\nexit 0\n'
        )
        wrapper.chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MCP_WORLD_BIN", str(folder))
        patch.setenv("PYTHONPATH", os.path.dirname(os.path.dirname(cluster.__file__)))
        ray.init(address="local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1")
        yield folder
        ray.shutdown()


def run(program, *arguments):
    return subprocess.run([os.path.join(BIN, program), *arguments], check=True, capture_output=True).stdout


def rows(db, query):
    with contextlib.closing(sqlite3.connect(db)) as opened:
        return opened.execute(query).fetchall()


def test_generation(traps, tmp_path):
    run("mcp-world", "generate", PROMPT, "--seed=100", "--count=50", f"--db={tmp_path}/one.db")
    for _ in range(2):
        cluster.generate([PROMPT], seed=100, count=50, db=tmp_path / "many.db", shards=4)
    assert (traps / "mcp-world.killed").exists()
    query = "SELECT id, spec, plan FROM worlds ORDER BY rowid"
    assert len(rows(tmp_path / "one.db", query)) == 50
    assert rows(tmp_path / "many.db", query) == rows(tmp_path / "one.db", query)


def test_evaluation(traps, tmp_path):
    arguments = ["--suite=smoke", "--policy=solver"]
    one = json.loads(run("mcp-play", "eval", *arguments, "--run=r", f"--db={tmp_path}/one.db", "--json"))
    cluster.evaluate(arguments, run="r", db=tmp_path / "many.db", shards=3)
    assert (traps / "mcp-play.killed").exists()
    run("mcp-world", "check", f"--db={tmp_path}/many.db")
    query = """SELECT task, t.world, outcome, e.tick, e.status
               FROM run_tasks t JOIN episodes e ON e.id = t.episode ORDER BY task"""
    assert len(rows(tmp_path / "one.db", query)) == one["episodes"] > 0
    assert rows(tmp_path / "many.db", query) == rows(tmp_path / "one.db", query)
