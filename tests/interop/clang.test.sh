#!/usr/bin/env bash
# A seed gives the same world whatever the compiler: builds the golden test with clang, and runs it.
set -euo pipefail
cd "$(dirname "$0")/../.."
# CMake must find the system's libraries, not those beside the test tools.
export PATH=${PATH//"${MCP_WORLD_TOOLS:-none}"/} CCACHE_BASEDIR=$PWD

cmake -S . -B build-clang -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
  -DMCP_WORLD_TESTS=ON -DMCP_WORLD_WERROR="${MCP_WORLD_WERROR:-OFF}" >/dev/null
cmake --build build-clang -j "$(getconf _NPROCESSORS_ONLN)" --target golden_test >build-clang/log ||
  { tail -n 40 build-clang/log && exit 1; }
build-clang/tests/bin/golden_test --gtest_brief=1
echo "ok: clang's build gives the golden worlds"
