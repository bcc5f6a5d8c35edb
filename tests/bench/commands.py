"""Times each command, Studio request and Python environment, on a usual input and on ten times that.

usage: commands.py FOLDER
"""

import http.client
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from mcp_world import Connection, Task, VectorWorldEnv, WorldEnv
from mcp_world.connection import find_program

FOLDER = Path(sys.argv[1])
SEED = random.randrange(2**40)
TEN_DOORS = "a dungeon with ten locked doors"
KEY_AND_DOOR = "a room with a key, a locked door, and a goal behind it"


def run(*arguments, program="mcp-world"):
    return subprocess.run(
        [find_program(program), *map(str, arguments)], check=True, capture_output=True
    ).stdout


def milliseconds(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def row(name, work, inputs, repeats=5):
    cells = (f"{milliseconds(lambda given=given: work(given), repeats):>12.1f}" for given in inputs)
    print(f"  {name:<52}{''.join(cells)}", flush=True)


def new_db():
    return f"--db={FOLDER}/{random.getrandbits(48):x}.db"


class Sample:
    """A database of won episodes of small worlds, and one long episode of a larger world."""

    def __init__(self, worlds, side, steps):
        self.db = new_db()
        made = run("generate", KEY_AND_DOOR, f"--seed={SEED}", f"--count={worlds}", "--json", self.db)
        large = run(
            "generate",
            "a maze with three locked doors",
            f"--size={side}",
            f"--seed={SEED}",
            "--json",
            self.db,
        )
        self.spec = json.loads(large)["spec"] | {"max_steps": 10 * steps + 10_000}
        self.file = FOLDER / f"maze-{side}.json"
        self.file.write_text(json.dumps(self.spec))
        with Connection(self.db.removeprefix("--db="), ["--durability=process"]) as server:
            for world in map(json.loads, made.splitlines()):
                episode = server.call("start_episode", world=world["world"]).data["episode"]
                server.call("act", episode=episode, actions=world["plan"])
            started = server.call("load_world", spec=self.spec).data
            self.world, self.episode = started["world"], started["episode"]
            moves = random.Random(SEED).choices(["up", "down", "left", "right"], k=steps)
            server.call_all([("move", {"episode": self.episode, "direction": move}) for move in moves])


def generation():
    print("\nGeneration, proved and stored; milliseconds for the whole command")
    for name, counts, arguments in (
        ("key and door: 1,000 and 10,000", (1000, 10_000), [KEY_AND_DOOR]),
        ("hard: 20 and 200", (20, 200), ["fetch the gem", "--difficulty=hard"]),
        ("expert: 10 and 100", (10, 100), ["fetch the gem", "--difficulty=expert"]),
        ("128x128 with ten gates: 1 and 10", (1, 10), [TEN_DOORS, "--size=128"]),
    ):
        row(
            name,
            lambda n, a=arguments: run("generate", *a, f"--seed={SEED}", f"--count={n}", new_db()),
            counts,
            3,
        )


def proofs():
    print("\nverify, ms, with gates and difficulty; 64x64 and 200x200")
    files = []
    for side in (64, 200):
        made = run("generate", TEN_DOORS, f"--size={side}", f"--seed={SEED}", "--json", new_db())
        files.append(FOLDER / f"doors-{side}.json")
        files[-1].write_text(json.dumps(json.loads(made)["spec"]))
    row("ten keys and doors", lambda file: run("verify", file), files, 3)


def reply_sizes():
    print("\nBytes of text in 500 generated 14x10 worlds: median and most")
    observations, actions = [], []
    with Connection(options=["--durability=process"]) as server:
        for seed, prompt in enumerate([KEY_AND_DOOR, "put the gem in the crate"] * 250, SEED):
            episode = server.call("generate_world", prompt=prompt, size="14x10", seed=seed).data["episode"]
            observations.append(server.call("observe", episode=episode).text)
            for step in server.call("get_plan", episode=episode).data["plan"]:
                actions.append(server.call(step["tool"], episode=episode, **step["arguments"]).text)
    for name, texts in (("observe", observations), ("an action's result", actions)):
        sizes = [len(text.encode()) for text in texts]
        print(f"  {name:<52}{statistics.median(sizes):>12.0f}{max(sizes):>12}")


def commands(samples):
    print("\nCommands, ms: 1,000 episodes and a 21x21 maze with 200 steps; 10,000 and 67x67 with 2,000")
    out = f"--out={FOLDER}/out"
    row("verify the maze", lambda s: run("verify", s.file), samples)
    row("list", lambda s: run("list", s.db), samples)
    row("show the episode", lambda s: run("show", s.episode, s.db), samples)
    row("replay it", lambda s: run("replay", s.episode, s.db), samples)
    row("render it as PNG", lambda s: run("render", s.episode, f"{out}.png", s.db), samples)
    row("render it as GIF", lambda s: run("render", s.episode, f"{out}.gif", s.db), samples, 1)
    row("check", lambda s: run("check", s.db), samples, 1)
    row("export everything as JSON Lines", lambda s: run("export", out, s.db), samples, 1)
    row("export everything as chats", lambda s: run("export", "--format=chat", out, s.db), samples, 1)
    row("merge into a new file", lambda s: run("merge", s.db.removeprefix("--db="), new_db()), samples, 1)
    row(
        "mcp-play solves the maze",
        lambda s: run(f"--world={s.file}", new_db(), program="mcp-play"),
        samples,
        3,
    )
    row(
        "eval with the solver: smoke and standard",
        lambda suite: run("eval", f"--suite={suite}", "--policy=solver", new_db(), program="mcp-play"),
        ("smoke", "standard"),
        1,
    )


class Studio:
    def __init__(self, sample):
        self.sample = sample
        self.process = subprocess.Popen(
            [find_program("mcp-world"), "studio", sample.db], stdout=subprocess.PIPE
        )
        self.home = urlsplit(self.process.stdout.readline().split()[-1].decode())
        self.connection = http.client.HTTPConnection(self.home.netloc)

    def ask(self, path, body=None):
        address = self.home.path + "api/" + path.format(episode=self.sample.episode, world=self.sample.world)
        self.connection.request(
            "POST" if body else "GET", address, body, {"Content-Type": "application/json"}
        )
        response = self.connection.getresponse()
        if not response.read() or response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}")


def studio(samples):
    print("\nThe Studio's requests on the same two files, ms")
    studios = [Studio(sample) for sample in samples]
    try:
        for path in ("worlds", "episodes", "changes", "world?world={world}", "report?world={world}"):
            row(path.partition("?")[0], lambda s, path=path: s.ask(path), studios)
        for name in ("frame", "observation", "log", "rows", "picture.png"):
            row(name, lambda s, name=name: s.ask(name + "?episode={episode}&tick=150"), studios)
        row("verify, as the editor does", lambda s: s.ask("verify", json.dumps(s.sample.spec)), studios)
    finally:
        for one in studios:
            one.process.terminate()


def environments():
    print("\nPython, random actions in generated worlds, resets included")
    task = Task(prompt=KEY_AND_DOOR)
    for name, env, batch in (
        ("WorldEnv", WorldEnv(task), 1),
        ("VectorWorldEnv of 32", VectorWorldEnv(task, 32), 32),
    ):
        env.reset(seed=SEED)

        def play(env=env, batch=batch):
            for _ in range(6400 // batch):
                _, _, terminated, truncated, _ = env.step(env.action_space.sample())
                if batch == 1 and (terminated or truncated):
                    env.reset()

        print(f"  {name:<52}{6400_000 / milliseconds(play, 1):>12.0f} steps/s")
        env.close()


generation()
proofs()
reply_sizes()
both = [Sample(1000, 21, 200), Sample(10_000, 67, 2000)]
commands(both)
studio(both)
environments()
