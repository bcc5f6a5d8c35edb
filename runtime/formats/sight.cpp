#include "runtime/formats/world_reader.h"
