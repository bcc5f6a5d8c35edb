// The commands of mcp-world. Each has a file of its own, which registers it:
//
//   const RegisterCommand kVerify("verify", "Check a world and prove that it can be won", declare_verify);
#pragma once

#include "runtime/base/options.h"

namespace mcpworld::cli {

struct RegisterCommand {
  // `declare` adds the options and the action.
  RegisterCommand(const char* name, const char* description, void (*declare)(Command&));
};

}  // namespace mcpworld::cli
