#include "runtime/llm/scripted_model.h"

#include <fmt/format.h>

#include <atomic>

#include "runtime/base/fields.h"
#include "runtime/base/file.h"
#include "runtime/base/text.h"

namespace mcpworld::llm {
namespace {

constexpr std::string_view kEndings[] = {"complete", "cut_off", "refused"};

struct Line {
  Reply reply;
  std::optional<std::string> error;
};

Line read_line(const Json& json, const std::string& place, Diagnostics& diagnostics) {
  Line line;
  line.reply.native = json.dump();
  if (json.is_string()) {
    line.reply.text = json.text();
    return line;
  }
  Fields fields(json, place, diagnostics);
  line.error = fields.text("error", kMaxInputBytes);
  line.reply.text = fields.text("text", kMaxInputBytes).value_or("");
  line.reply.ending = fields.choice<Ending>("ending", kEndings).value_or(Ending::complete);
  for (const Json& item : fields.array("calls")) {
    Fields call(item, fields.place("calls", line.reply.calls.size()), diagnostics);
    call.require({"tool"});
    const std::string tool = call.text("tool", kMaxInputBytes).value_or("");
    const Json arguments = call.object("arguments");
    line.reply.calls.push_back({"", tool, arguments.present() ? arguments : Json::parse("{}")});
    call.finish();
  }
  fields.finish();
  if (line.reply.ending != Ending::complete) line.reply.calls.clear();
  return line;
}

class ScriptedModel : public Model {
 public:
  ScriptedModel(std::vector<Line> lines, std::string name)
      : lines_(std::move(lines)), name_(std::move(name)) {}

  std::string name() const override { return "scripted:" + name_; }

  Reply complete(const Conversation& /*conversation*/, CancelToken cancel) const override {
    cancel.throw_if_requested();
    const size_t index = next_++;
    if (index >= lines_.size()) throw ProviderError(name() + ": the script has no more replies", false);
    if (lines_[index].error) throw ProviderError(name() + ": " + *lines_[index].error, true);
    return lines_[index].reply;
  }

 private:
  std::vector<Line> lines_;
  std::string name_;
  mutable std::atomic<size_t> next_ = 0;
};

}  // namespace

std::shared_ptr<const Model> scripted_model(const Json& script, const std::string& name) {
  if (!script.is_array()) throw InputError(printable(name) + ": must be a JSON array of replies");
  Diagnostics diagnostics;
  std::vector<Line> lines;
  for (const Json& json : script) {
    lines.push_back(read_line(json, fmt::format("{}[{}]", printable(name), lines.size()), diagnostics));
  }
  diagnostics.throw_if_errors();
  return std::make_shared<ScriptedModel>(std::move(lines), name);
}

std::shared_ptr<const Model> open_scripted_model(const std::string& path) {
  const std::string text = read_text_file(path);
  Json script;
  try {
    script = Json::parse(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", printable(path), error.what()));
  }
  return scripted_model(script, path);
}

}  // namespace mcpworld::llm
