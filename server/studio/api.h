// What the page may ask. Arguments are in the query. A *subject* is `episode=HANDLE`, or `world=ID` for
// that world's plan; `tick` is the latest by default; `agent` names whose view, else the whole world's.
// Each handler throws InputError for a bad request.
#pragma once

#include "server/studio/http.h"
#include "server/studio/runner.h"
#include "server/studio/studio.h"
#include "server/studio/timeline.h"
#include "tools/intake.h"

namespace mcpworld::studio {

struct Context {
  Context(Store& database, Settings chosen);

  Store& store;
  const Settings settings;
  tools::Intake intake;
  tools::Intake intake_with_model;
  Timelines timelines;
  Runner runner;
};

// browse.cpp
Response get_about(Context& context, const Request& request);
// Answers once the database or a run differs from `mark`, or after a while.
Response get_changes(Context& context, const Request& request);
Response get_worlds(Context& context, const Request& request);    // before, containing
Response get_episodes(Context& context, const Request& request);  // before, world, status; or live

// design.cpp
Response get_world(Context& context, const Request& request);
Response get_report(Context& context, const Request& request);
// The body is the prompt; seed, difficulty, size, view, model. Streams a line of JSON for each stage.
Response post_generate(Context& context, const Request& request);
Response post_verify(Context& context, const Request& request);  // the body is a world in any format
Response post_load(Context& context, const Request& request);    // the same, or `example`

// Of a subject: frame.cpp, log.cpp, rows.cpp
Response get_frame(Context& context, const Request& request);        // tick, agent, plan
Response get_observation(Context& context, const Request& request);  // tick, agent; else the first
Response get_log(Context& context, const Request& request);          // the page that holds `tick`
Response get_rows(Context& context, const Request& request);         // tick

// files.cpp
Response get_spec(Context& context, const Request& request);
Response get_picture(Context& context, const Request& request);    // as get_frame
Response get_thumbnail(Context& context, const Request& request);  // world, or example
Response get_animation(Context& context, const Request& request);  // agent

// play.cpp
Response post_start(Context& context, const Request& request);  // world
Response post_fork(Context& context, const Request& request);   // episode, tick
Response post_act(Context& context, const Request& request);    // episode, agent; the body is a tool call
Response post_run(Context& context, const Request& request);    // episode, player: solver, random or model
Response post_stop(Context& context, const Request& request);   // episode

}  // namespace mcpworld::studio
