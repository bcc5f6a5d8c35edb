#include "runtime/verify/solve.h"
