-- The database of mcp-world: any number of worlds, episodes and evaluation runs in one SQLite file.
-- Read it with any tool, also while servers run; write to it only through mcp-world.
-- x grows to the right and y downward, from 0. Times are Unix seconds unless they say otherwise.

PRAGMA application_id = 1296257111;  -- "MCPW"
PRAGMA user_version = 1;

CREATE TABLE meta (  -- about the file itself
  key   TEXT PRIMARY KEY,  -- created_by, created_at
  value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE worlds (
  number      INTEGER PRIMARY KEY,   -- in order of arrival; means nothing in another file
  id          TEXT NOT NULL UNIQUE,  -- a hash of spec
  width       INTEGER NOT NULL,
  height      INTEGER NOT NULL,
  agents      INTEGER NOT NULL,
  proved      INTEGER NOT NULL,      -- 0: admitted with --allow-unproved
  optimal     INTEGER NOT NULL,      -- 1: the plan is proved shortest
  plan_rounds INTEGER NOT NULL,
  created_at  INTEGER NOT NULL,
  prompt      TEXT NOT NULL,
  difficulty  TEXT,                  -- JSON, as are all that follow
  spec        TEXT NOT NULL,         -- canonical
  plan        TEXT NOT NULL,         -- tool calls that win
  brief       TEXT,                  -- what the layout was asked for
  ignored     TEXT,                  -- the parts of the prompt that it does not honour
  design_log  TEXT                   -- a designing model's attempts
);

CREATE TABLE episodes (
  id             INTEGER PRIMARY KEY,   -- the `episode` of other tables; means nothing in another file
  handle         TEXT NOT NULL UNIQUE,  -- secret: whoever has it can play
  world          TEXT NOT NULL REFERENCES worlds (id),
  seed           INTEGER NOT NULL,      -- for turn order and scripted characters
  max_steps      INTEGER NOT NULL,
  status         TEXT NOT NULL,         -- running, won, lost, timed_out
  tick           INTEGER NOT NULL,
  reward         REAL NOT NULL,         -- so far; the mean over its agents
  refused        INTEGER NOT NULL,      -- impossible actions, which cost a tick
  malformed      INTEGER NOT NULL,      -- calls that were errors, which do not
  forked_from    TEXT,                  -- a handle
  started_at     INTEGER NOT NULL,
  active_at      INTEGER NOT NULL,
  round_deadline INTEGER,               -- Unix milliseconds; then the seats without a choice wait
  stamp          INTEGER NOT NULL,      -- new with each change; servers check their caches against it
  agents         TEXT NOT NULL,         -- JSON: each one's place, health, status, reward and last outcome
  messages       TEXT                   -- JSON: what was said in the last round
);
CREATE INDEX episodes_by_world ON episodes (world);
CREATE INDEX episodes_by_status ON episodes (status);
CREATE INDEX episodes_by_activity ON episodes (active_at);

CREATE TABLE trajectory (  -- a row for each action of each agent, with how it turned out
  episode   INTEGER NOT NULL REFERENCES episodes,
  tick      INTEGER NOT NULL,  -- that it led to, from 1
  agent     TEXT NOT NULL,
  tool      TEXT NOT NULL,
  arguments TEXT NOT NULL,     -- JSON
  absent    INTEGER NOT NULL,  -- 1: the round's time-out chose for it
  ok        INTEGER NOT NULL,
  refusal   TEXT,
  x         INTEGER,           -- this and the rest: the agent's, after the round
  y         INTEGER,
  status    TEXT NOT NULL,
  reward    REAL NOT NULL,     -- from this round
  PRIMARY KEY (episode, tick, agent)
) WITHOUT ROWID;

-- An episode's state is its world's start, episodes.agents and the next two tables, so a large world
-- starts and moves as cheaply as a small one. The view entity_state puts them together.
CREATE TABLE changed_entities (  -- other than agents
  episode INTEGER NOT NULL REFERENCES episodes,
  entity  TEXT NOT NULL,
  x       INTEGER,           -- NULL when held, inside something or gone
  y       INTEGER,
  parent  TEXT,              -- its holder or container
  flags   INTEGER NOT NULL,  -- 1 open, 2 toggled, 4 locked, 8 frozen, 16 held, 32 gone
  dir     INTEGER NOT NULL,  -- 0 east, 1 south, 2 west, 3 north
  health  INTEGER NOT NULL,
  PRIMARY KEY (episode, entity)
) WITHOUT ROWID;

CREATE TABLE changed_values (
  episode INTEGER NOT NULL REFERENCES episodes,
  kind    TEXT NOT NULL,     -- tile: a cell that a switch swaps; value: a counter or a rule's memory
  slot    INTEGER NOT NULL,  -- of a tile: y * width + x
  value   INTEGER NOT NULL,  -- of a tile: its place in the legend, from 0
  PRIMARY KEY (episode, kind, slot)
) WITHOUT ROWID;

CREATE TABLE seats (  -- of episodes with several agents
  episode INTEGER NOT NULL REFERENCES episodes,
  agent   TEXT NOT NULL,
  handle  TEXT NOT NULL UNIQUE,  -- secret: opens this agent's view
  PRIMARY KEY (episode, agent)
) WITHOUT ROWID;

CREATE TABLE choices (  -- made for a round that still waits for other seats
  episode   INTEGER NOT NULL REFERENCES episodes,
  agent     TEXT NOT NULL,
  tool      TEXT NOT NULL,
  arguments TEXT NOT NULL,  -- JSON
  PRIMARY KEY (episode, agent)
) WITHOUT ROWID;

CREATE TABLE notes (  -- a row for each reply of a playing model, as its client reported it
  episode       INTEGER NOT NULL REFERENCES episodes,
  number        INTEGER NOT NULL,  -- from 1
  tick          INTEGER NOT NULL,  -- before the call that brought it
  agent         TEXT NOT NULL,
  model         TEXT NOT NULL,
  input_tokens  INTEGER NOT NULL,
  cached_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  milliseconds  INTEGER NOT NULL,
  error         TEXT NOT NULL,     -- the provider's failure
  calls         TEXT NOT NULL,     -- one to a line
  text          TEXT NOT NULL,
  thinking      TEXT NOT NULL,
  UNIQUE (episode, number)
);

CREATE TABLE runs (  -- evaluations
  name          TEXT NOT NULL UNIQUE,
  created_at    INTEGER NOT NULL,
  configuration TEXT NOT NULL  -- JSON
);

CREATE TABLE run_tasks (
  run        TEXT NOT NULL REFERENCES runs (name),
  task       TEXT NOT NULL,
  family     TEXT NOT NULL,
  difficulty TEXT NOT NULL,
  world      TEXT NOT NULL REFERENCES worlds (id),
  episode    INTEGER NOT NULL REFERENCES episodes,  -- the latest attempt
  attempts   INTEGER NOT NULL,
  outcome    TEXT,  -- NULL while it is played; provider_failure is no result, and is tried again
  metrics    TEXT,  -- JSON
  UNIQUE (run, task)
);

-- The views read worlds.spec, so they cost no space and cannot disagree with it.

CREATE VIEW map_tiles AS  -- each cell of each world, as it starts
  WITH RECURSIVE columns (x) AS (SELECT 0 UNION ALL SELECT x + 1 FROM columns WHERE x < 511)
  SELECT w.id AS world, x, line.key AS y, legend.key AS symbol,
         json_extract(legend.value, '$.tile') AS tile,
         json_extract(legend.value, '$.walkable') AS walkable,
         ifnull(json_extract(legend.value, '$.deadly'), 0) AS deadly
  FROM worlds w CROSS JOIN json_each(w.spec, '$.terrain.legend') legend
       CROSS JOIN json_each(w.spec, '$.terrain.map') line CROSS JOIN columns
  WHERE x < w.width AND substr(line.value, x + 1, 1) = legend.key
  ORDER BY world, y, x;

CREATE VIEW entities AS  -- each entity of each world, as it starts
  SELECT w.id AS world, json_extract(e.value, '$.id') AS id, json_extract(e.value, '$.type') AS type,
         json_extract(e.value, '$.asset') AS asset, json_extract(e.value, '$.color') AS color,
         json_extract(e.value, '$.components') AS components,
         json_extract(e.value, '$.x') AS x, json_extract(e.value, '$.y') AS y,
         json_extract(e.value, '$.inside') AS inside, json_extract(e.value, '$.held_by') AS held_by,
         ifnull(json_extract(e.value, '$.flags.is_open'), 0) AS is_open,
         ifnull(json_extract(e.value, '$.flags.is_toggled'), 0) AS is_toggled,
         ifnull(json_extract(e.value, '$.flags.is_locked'), 0) AS is_locked,
         json_extract(e.value, '$.locked_by') AS locked_by,
         ifnull(json_extract(e.value, '$.health'), 0) AS health
  FROM worlds w, json_each(w.spec, '$.entities') e;

CREATE VIEW objective AS  -- the clauses that must all hold; agent is NULL for the world's own
  SELECT w.id AS world, NULL AS agent, r.key AS clause, json_extract(r.value, '$.check') AS "check",
         json_extract(r.value, '$.args') AS args
  FROM worlds w, json_each(w.spec, '$.rules') r
  UNION ALL
  SELECT w.id, json_extract(e.value, '$.id'), r.key, json_extract(r.value, '$.check'),
         json_extract(r.value, '$.args')
  FROM worlds w, json_each(w.spec, '$.entities') e, json_each(e.value, '$.rules') r;

CREATE VIEW entity_state AS  -- each entity of each episode, now
  SELECT episode, entity, x, y, iif(flags & 16, NULL, parent) AS inside, iif(flags & 16, parent, NULL) AS held_by,
         flags & 1 > 0 AS is_open, flags & 2 > 0 AS is_toggled, flags & 4 > 0 AS is_locked, health
  FROM (SELECT p.id AS episode, a.key AS entity, json_extract(a.value, '$.pos[0]') AS x,
               json_extract(a.value, '$.pos[1]') AS y, NULL AS parent,
               ifnull(json_extract(a.value, '$.flags'), 0) AS flags,
               ifnull(json_extract(a.value, '$.health'), 0) AS health
        FROM episodes p, json_each(p.agents) a
        UNION ALL
        SELECT episode, entity, x, y, parent, flags, health FROM changed_entities
        UNION ALL
        SELECT p.id, e.id, x, y, ifnull(inside, held_by),
               is_open + 2 * is_toggled + 4 * is_locked + 16 * (held_by IS NOT NULL), health
        FROM episodes p JOIN entities e ON e.world = p.world
        WHERE e.id NOT IN (SELECT key FROM json_each(p.agents))
          AND NOT EXISTS (SELECT 1 FROM changed_entities WHERE episode = p.id AND entity = e.id));

CREATE VIEW holding AS  -- what is in whose hands, now
  SELECT episode, held_by AS holder, entity AS item FROM entity_state WHERE held_by IS NOT NULL;
