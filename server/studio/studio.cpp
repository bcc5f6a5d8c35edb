#include "server/studio/studio.h"

#include <algorithm>

#include "runtime/base/digest.h"
#include "runtime/base/embedded.h"
#include "server/studio/api.h"

namespace mcpworld::studio {
namespace {

constexpr size_t kSecretBytes = 16;
constexpr std::string_view kWebFolder = "server/studio/web/";

struct Route {
  std::string_view method;
  std::string_view path;
  Response (*handler)(Context&, const Request&);
};

constexpr Route kRoutes[] = {
    {"GET", "api/about", get_about},
    {"GET", "api/changes", get_changes},
    {"GET", "api/worlds", get_worlds},
    {"GET", "api/episodes", get_episodes},
    {"GET", "api/world", get_world},
    {"GET", "api/report", get_report},
    {"GET", "api/frame", get_frame},
    {"GET", "api/observation", get_observation},
    {"GET", "api/log", get_log},
    {"GET", "api/rows", get_rows},
    {"GET", "api/spec.json", get_spec},
    {"GET", "api/picture.png", get_picture},
    {"GET", "api/thumbnail.png", get_thumbnail},
    {"GET", "api/play.gif", get_animation},
    {"POST", "api/generate", post_generate},
    {"POST", "api/verify", post_verify},
    {"POST", "api/load", post_load},
    {"POST", "api/start", post_start},
    {"POST", "api/fork", post_fork},
    {"POST", "api/act", post_act},
    {"POST", "api/run", post_run},
    {"POST", "api/stop", post_stop},
};

constexpr std::pair<const char*, const char*> kSafetyHeaders[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
};

// Browsers send no Origin with a link, a frame or an image, but they do say who asked.
bool comes_from_another_site(const Request& request) {
  const std::string_view site = request.header("sec-fetch-site");
  return !site.empty() && site != "same-origin" && site != "none";
}

std::string content_type_of(std::string_view path) {
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  return path.ends_with(".css") ? "text/css; charset=utf-8" : "text/html; charset=utf-8";
}

Response web_file(std::string_view path) {
  const std::string name = std::string(kWebFolder).append(path.empty() ? "index.html" : path);
  const std::span<const EmbeddedFile> files = all_embedded_files();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::path);
  if (file == files.end()) return mcp::plain_response(404, "the Studio has no such page");
  return {.content_type = content_type_of(name), .body = std::string(file->text)};
}

}  // namespace

Context::Context(Store& database, Settings chosen)
    : store(database),
      settings(std::move(chosen)),
      intake(store, {}),
      intake_with_model(store, {.designer = Designer(settings.design)}),
      timelines(store),
      runner(store, settings.player) {}

Studio::Studio(Store& store, Settings settings)
    : home_("/" + random_hex(kSecretBytes) + "/"),
      context_(std::make_unique<Context>(store, std::move(settings))) {}

Studio::~Studio() = default;

Response Studio::answer(const Request& request) {
  Response response;
  try {
    response = route(request);
  } catch (const InputError& error) {
    response = mcp::plain_response(400, error.what());
  } catch (const Error& error) {
    response = mcp::plain_response(503, error.what());
  }
  if (std::ranges::count(response.headers, "Cache-Control", &mcp::NamedValues::value_type::first) == 0) {
    response.headers.emplace_back("Cache-Control", "no-store");
  }
  response.headers.insert(response.headers.end(), std::begin(kSafetyHeaders), std::end(kSafetyHeaders));
  return response;
}

Response Studio::route(const Request& request) {
  if (comes_from_another_site(request)) {
    return mcp::plain_response(403,
                               "other sites may not open the Studio; paste its address into the address bar");
  }
  const std::string_view whole = request.path;
  if (secrets_equal(request.path + "/", home_)) return {.status = 308, .headers = {{"Location", home_}}};
  if (!secrets_equal(whole.substr(0, home_.size()), home_)) {
    return mcp::plain_response(
        403, "open the whole address that `mcp-world studio` printed; it is new at each start");
  }
  const std::string_view path = whole.substr(home_.size());
  const Route* const found = std::ranges::find(kRoutes, path, &Route::path);
  const bool is_api = found != std::end(kRoutes);
  const std::string method(is_api ? found->method : "GET");
  if (request.method != method) {
    Response refusal = mcp::plain_response(405, "use " + method + " here");
    refusal.headers.emplace_back("Allow", method);
    return refusal;
  }
  return is_api ? found->handler(*context_, request) : web_file(path);
}

}  // namespace mcpworld::studio
