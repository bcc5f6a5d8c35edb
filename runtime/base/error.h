#pragma once

#include <stdexcept>

namespace mcpworld {

// A failure whose message is written for the user: place, cause, remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The user's input is at fault, rather than the machine or a service.
class InputError : public Error {
 public:
  using Error::Error;
};

}  // namespace mcpworld
