import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from mcp_world import ACTIONS, Connection, ParallelWorldEnv, Task, ToolError, VectorWorldEnv, WorldEnv
from mcp_world.codec import call_for

KEY_AND_DOOR = Task(prompt="a room with a key, a locked door, and a goal behind it")


@pytest.fixture
def connection():
    with Connection() as opened:
        yield opened


@pytest.mark.parametrize("observation", ["grid", "text"])
@pytest.mark.parametrize("task", [KEY_AND_DOOR, Task(world="boxed_key")])
def test_passes_the_gymnasium_checker(connection, task, observation):
    check_env(WorldEnv(task, observation, connection=connection), skip_render_check=True)


def test_gymnasium_makes_both_forms_by_name():
    with gymnasium.make("mcp_world:McpWorld-v0", task=KEY_AND_DOOR) as env:
        assert env.reset(seed=0)[0] in env.observation_space
    envs = gymnasium.make_vec("McpWorld-v0", 3, task=KEY_AND_DOOR)
    assert isinstance(envs, VectorWorldEnv) and len(envs.reset(seed=0)[0]["grid"]) == 3
    envs.close()


def test_a_level_of_a_sokoban_file_is_chosen(connection, tmp_path):
    levels = tmp_path / "levels.xsb"
    levels.write_text("#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n")
    _, info = WorldEnv(Task(world=levels, level=1), connection=connection).reset()
    assert info["seen"]["pos"] == [3, 1]


def given(call):
    return call["tool"], {name: value for name, value in call.get("arguments", {}).items() if value}


@pytest.mark.parametrize("world", ["gem_in_crate", "drawbridge", "nested_boxes"])
def test_the_numbered_actions_are_enough_to_win(connection, world):
    env = WorldEnv(Task(world=world), connection=connection)
    _, info = env.reset(seed=0)
    rewards = []
    for call in connection.call("get_plan", episode=env.seat.handle).data["plan"]:
        action = next(n for n in range(len(ACTIONS)) if given(call_for(info["seen"], n)) == given(call))
        assert info["action_mask"][action]
        _, reward, terminated, _, info = env.step(action)
        rewards.append(reward)
    assert terminated and info["success"]
    assert rewards[-1] == pytest.approx(1 - 0.9 * len(rewards) / info["seen"]["max_steps"])
    assert not any(rewards[:-1])


def test_the_grid_is_centred_on_the_agent(connection):
    observation, _ = WorldEnv(Task(world="goal_walk"), radius=6, connection=connection).reset()
    assert observation["grid"][6, :, 0].tolist() == [0] * 4 + [1] * 9
    assert observation["grid"][:, :, 0].sum() == 9
    assert observation["grid"][6, 12].tolist() == [1, 0, 1, 16]


def test_a_malformed_call_raises_and_costs_no_tick(connection):
    env = WorldEnv(Task(world="goal_walk"), connection=connection)
    env.reset()
    with pytest.raises(ToolError, match="direction"):
        env.step({"tool": "move", "arguments": {"direction": "sideways"}})
    assert env.step(0)[4]["seen"]["tick"] == 1


def test_the_vector_form_replaces_ended_episodes(connection):
    envs = VectorWorldEnv(Task(world="goal_walk"), 100, connection=connection)
    envs.reset(seed=1)
    actions = np.array([ACTIONS.index(("move", "right")), 0] * 50)
    for _ in range(6):
        observations, rewards, terminated, _, _ = envs.step(actions)
    assert observations in envs.observation_space
    assert terminated.tolist() == [True, False] * 50
    assert rewards[:2] == pytest.approx([0.9, -0.1])
    infos = envs.step(actions)[4]
    assert [seen["tick"] for seen in infos["seen"][:2]] == [0, 7]


def test_equal_seeds_give_equal_worlds_and_others_differ(connection):
    envs = VectorWorldEnv(KEY_AND_DOOR, 4, observation="text", connection=connection)
    first = envs.reset(seed=5)[0]
    assert envs.reset(seed=5)[0] == first
    assert len(set(first + envs.reset()[0])) == 8


def test_several_agents_talk_and_win_in_parallel(connection):
    env = ParallelWorldEnv(Task(world="signals"), observation="text", connection=connection)
    observations, _ = env.reset(seed=0)
    assert list(observations) == env.possible_agents == ["red", "green", "blue"]
    observations = env.step({"red": {"tool": "say", "arguments": {"text": "not north"}}})[0]
    assert "not north" in observations["blue"] and observations["blue"] in env.observation_space("blue")
    choice = {"tool": "use", "arguments": {"action": "choose", "arguments": {"road": "south"}}}
    _, rewards, terminated, truncated, _ = env.step(dict.fromkeys(env.agents, choice))
    assert all(terminated.values()) and not any(truncated.values()) and min(rewards.values()) > 0
    assert env.agents == []


def test_generated_worlds_keep_the_same_agents(connection):
    env = ParallelWorldEnv(Task(prompt="two robots cooperate to take the gem"), connection=connection)
    ids = set()
    for seed in range(6):
        observations, infos = env.reset(seed=seed)
        assert list(observations) == env.possible_agents == ["agent_0", "agent_1"]
        assert all(observations[agent] in env.observation_space(agent) for agent in env.agents)
        ids.add(infos["agent_0"]["seen"]["agent"])
    assert len(ids) > 1


def test_one_malformed_call_does_not_hold_up_the_others(connection):
    wrong = {"tool": "move", "arguments": {"direction": "sideways"}}
    envs = VectorWorldEnv(Task(world="goal_walk"), 2, connection=connection)
    envs.reset()
    envs.step([0, 0])
    _, rewards, _, _, infos = envs.step([wrong, 0])
    assert [seen["tick"] for seen in infos["seen"]] == [1, 2] and rewards == pytest.approx([0, -0.1])
    assert "direction" in infos["error"][0] and not infos["error"][1]

    env = ParallelWorldEnv(Task(world="two_robots"), connection=connection)
    env.reset()
    infos = env.step({"red": wrong})[4]
    assert "direction" in infos["red"]["error"] and infos["blue"]["seen"]["tick"] == 1
    assert not env.step({})[4]["red"]["error"]
