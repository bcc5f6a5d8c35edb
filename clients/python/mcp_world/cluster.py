"""Generation and evaluation on a Ray cluster.

Each shard runs the ordinary command against a database of its own, and `mcp-world merge` joins the
files. A shard is a pure function of its arguments, so Ray may run it again after losing a worker, and
the whole job may be run again after losing the driver.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import ray

from mcp_world.connection import ServerError, find_program

_RETRIES = 5


def _run(program: str, arguments: Sequence[str]) -> None:
    command = [find_program(program), *arguments]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode < 0:
        raise ChildProcessError(f"{program} was killed by signal {-done.returncode}")
    if done.returncode != 0:
        raise ServerError(done.stderr.strip() or f"{program} ended with exit code {done.returncode}")


def _run_shard(program: str, arguments: Sequence[str]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="mcp-world-shard-") as folder:
        database = Path(folder, "shard.db")
        # If the machine dies the shard runs again, so waiting for the disk would buy nothing.
        _run(program, [*arguments, f"--db={database}", "--durability=process"])
        return database.read_bytes()


def _run_and_merge(program: str, shards: Sequence[Sequence[str]], db: str | os.PathLike[str]) -> None:
    remote = ray.remote(max_retries=_RETRIES, retry_exceptions=[ChildProcessError])(_run_shard)
    running = [remote.remote(program, arguments) for arguments in shards]
    with tempfile.TemporaryDirectory(prefix="mcp-world-merge-") as folder:
        # In order, so that the merged file lists its worlds as one machine's would.
        for index in range(len(running)):
            shard = Path(folder, f"shard-{index}.db")
            shard.write_bytes(ray.get(running.pop(0)))
            _run("mcp-world", ["merge", str(shard), f"--db={os.fspath(db)}"])
            shard.unlink()


def generate(
    arguments: Sequence[str], *, seed: int, count: int, db: str | os.PathLike[str], shards: int
) -> None:
    """As `mcp-world generate ARGUMENTS --seed SEED --count COUNT --db DB`."""
    edges = sorted({count * shard // shards for shard in range(shards + 1)})
    pieces = [
        ["generate", *arguments, f"--seed={seed + start}", f"--count={end - start}"]
        for start, end in zip(edges, edges[1:], strict=False)
    ]
    _run_and_merge("mcp-world", pieces, db)


def evaluate(arguments: Sequence[str], *, run: str, db: str | os.PathLike[str], shards: int) -> None:
    """As `mcp-play eval ARGUMENTS --run RUN --db DB`."""
    pieces = [["eval", *arguments, f"--run={run}", f"--shard={shard}/{shards}"] for shard in range(shards)]
    _run_and_merge("mcp-play", pieces, db)


def _positive(text: str) -> int:
    if not text.isdigit() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m mcp_world.cluster", allow_abbrev=False)
    jobs = parser.add_subparsers(dest="job", required=True)
    for name, passed_to in (("generate", "mcp-world generate"), ("eval", "mcp-play eval")):
        job = jobs.add_parser(name, allow_abbrev=False, description=f"Other arguments go to {passed_to}.")
        job.add_argument("--db", required=True, help="the database that the shards are merged into")
        job.add_argument("--shards", type=_positive, default=16)
        job.add_argument("--address", default="auto", help="of the Ray cluster; by default the running one")
    jobs.choices["generate"].add_argument("--seed", type=int, required=True)
    jobs.choices["generate"].add_argument("--count", type=_positive, required=True)
    jobs.choices["eval"].add_argument("--run", required=True, help="a name for the run")
    options, passed_on = parser.parse_known_args()
    try:
        ray.init(address=options.address)
        if options.job == "generate":
            generate(passed_on, seed=options.seed, count=options.count, db=options.db, shards=options.shards)
        else:
            evaluate(passed_on, run=options.run, db=options.db, shards=options.shards)
    except (ServerError, ConnectionError) as error:
        sys.exit(str(getattr(error, "cause", error)))


if __name__ == "__main__":
    main()
