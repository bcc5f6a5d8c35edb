#include "runtime/llm/remote_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "runtime/base/digest.h"
#include "runtime/base/log.h"
#include "runtime/base/rng.h"
#include "runtime/base/text.h"
#include "runtime/llm/http.h"
#include "runtime/llm/keys.h"

namespace mcpworld::llm {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kFirstBackoffSeconds = 0.5;
constexpr double kMaxBackoffSeconds = 30;
constexpr double kMaxRetryAfterSeconds = 120;
constexpr size_t kMaxErrorBytes = 400;

// Jittered, so that parallel episodes do not come back all at once.
double backoff_seconds(int failures) {
  const double full = std::min(std::ldexp(kFirstBackoffSeconds, failures), kMaxBackoffSeconds);
  return full * Rng(random_seed()).between(75, 100) / 100;
}

void pause(double seconds, CancelToken cancel) {
  const auto until = Clock::now() + std::chrono::duration<double>(seconds);
  while (Clock::now() < until) {
    cancel.throw_if_requested();
    std::this_thread::sleep_for(kCancelPoll);
  }
}

// Gemini may wrap it in an array, and OpenRouter may put it in the choice.
Json error_in(const Json& body) {
  for (const Json& holder : {body, body[0], body["choices"][0]}) {
    if (holder["error"].has_value()) return holder["error"];
  }
  return body;
}

// Gemini gives the delay in the body, as "32s".
std::optional<double> retry_delay_in(const Json& error) {
  for (const Json& detail : error["details"]) {
    if (detail["retryDelay"].is_string()) return std::strtod(detail["retryDelay"].text().c_str(), nullptr);
  }
  return std::nullopt;
}

class RemoteModel : public Model {
 public:
  RemoteModel(const Provider& provider, const ModelOptions& options)
      : provider_(provider), options_(options) {
    const Environment environment(options.env_file);
    const bool own_address = find_address(environment);
    find_key(environment);
    if (key_.empty() && own_address && provider.needs_key) {
      throw InputError(
          fmt::format("--model: {} needs a key; set {}, or name a file that does with --env-file",
                      provider.name, join(provider.key_variables, " or ")));
    }
    if (!key_.empty() && url_.exposed()) {
      log_warning(fmt::format("{} goes to {} unencrypted; prefer https://", key_variable_, url_.origin));
    }
  }

  std::string name() const override { return fmt::format("{}:{}", provider_.name, options_.model); }

  Reply complete(const Conversation& conversation, CancelToken cancel) const override {
    const Clock::time_point start = Clock::now();
    const std::string request = provider_.format->write(conversation, options_);
    for (int failures = 0;; ++failures) {
      cancel.throw_if_requested();
      std::optional<double> asked_delay;
      try {
        Reply reply = send(request, cancel, asked_delay);
        reply.milliseconds =
            std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start).count();
        return reply;
      } catch (const ProviderError& error) {
        std::string message = fmt::format("{}: {}", printable(name()), error.what());
        const double delay = asked_delay.value_or(backoff_seconds(failures));
        const bool too_long = error.transient() && !(delay <= kMaxRetryAfterSeconds);
        if (too_long) message += fmt::format("; it asks for a wait of {:.0f} s", delay);
        if (!error.transient() || too_long || failures >= options_.retries) {
          if (failures > 0) message += fmt::format(" (tried {} times)", failures + 1);
          throw ProviderError(message, error.transient());
        }
        log_warning(fmt::format("{}; trying again in {:.1f} s", message, delay));
        pause(delay, cancel);
      }
    }
  }

 private:
  // Whether it is the provider's own.
  bool find_address(const Environment& environment) {
    std::string given = options_.base_url;
    std::string_view source = "--base-url";
    if (given.empty() && !provider_.base_url_variable.empty()) {
      source = provider_.base_url_variable;
      given = environment.get(source);
    }
    if (given.empty() && provider_.base_url.empty()) {
      throw InputError(fmt::format("--model: {} has no address of its own; give --base-url", provider_.name));
    }
    url_ = Url::parse(given.empty() ? provider_.base_url : given, source);
    url_.path = provider_.format->path(url_.path, options_);
    return given.empty();
  }

  void find_key(const Environment& environment) {
    key_variable_ = provider_.key_variables.front();
    for (const std::string_view variable : provider_.key_variables) {
      key_ = environment.get(variable);
      if (key_.empty()) continue;
      key_variable_ = variable;
      if (std::ranges::any_of(key_, [](unsigned char c) { return c <= ' ' || c > '~'; })) {
        throw InputError(
            fmt::format("{}: holds a space or a character that no key has; copy it again", variable));
      }
      return;
    }
  }

  Reply send(const std::string& request, CancelToken cancel, std::optional<double>& asked_delay) const {
    const HttpResponse response = post_json(url_, provider_.format->headers(key_), request,
                                            std::chrono::seconds(options_.timeout_seconds), cancel);
    const Json body = Json::try_parse(response.body).value_or(Json());
    if (response.status == 200) {
      if (std::optional<Reply> reply = provider_.format->read(body)) return tidy(std::move(*reply));
    }
    const Json error = error_in(body);
    asked_delay = response.retry_after_seconds ? response.retry_after_seconds : retry_delay_in(error);
    throw failure(response, error);
  }

  Reply tidy(Reply reply) const {
    reply.text = without_key(std::string(trim(reply.text)), key_);
    reply.thinking = without_key(std::string(trim(reply.thinking)), key_);
    if (reply.ending != Ending::complete) reply.calls.clear();
    for (ToolCall& call : reply.calls) {
      if (!call.arguments.present()) continue;
      call.arguments = Json::try_parse(without_key(call.arguments.dump(), key_)).value_or(Json());
    }
    return reply;
  }

  ProviderError failure(const HttpResponse& response, const Json& error) const {
    // OpenRouter reports a failure further on with status 200, and the real one in the body.
    const int64_t status = response.status == 200 ? error["code"].integer().value_or(200) : response.status;
    std::string said = error.is_string() ? error.text() : error["message"].text();
    if (said.empty()) said = response.body;
    // Cleaned before the last cut, which could leave too little of a key to recognise.
    said = printable(without_key_fragments(printable(trim(said), 4 * kMaxErrorBytes), key_), kMaxErrorBytes);

    std::string message = status == 200 ? "the answer is not a reply in this provider's format"
                                        : fmt::format("HTTP {}", status);
    if (!said.empty()) message += ": " + said;
    if (status == 401 || status == 403) message += fmt::format("; check {}", key_variable_);
    if (status == 404 || status / 100 == 3)
      message += fmt::format("; check the model's name and the address {}{}", url_.origin,
                             without_key(url_.path, key_));
    const bool busy = status == 408 || status == 409 || status == 429 || status >= 500;
    return {message, status == 200 || (busy && error["code"].text() != "insufficient_quota")};
  }

  const Provider& provider_;
  ModelOptions options_;
  Url url_;
  std::string key_;
  std::string_view key_variable_;
};

}  // namespace

std::shared_ptr<const Model> open_remote_model(const Provider& provider, const ModelOptions& options) {
  return std::make_shared<RemoteModel>(provider, options);
}

}  // namespace mcpworld::llm
