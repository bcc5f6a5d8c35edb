#!/usr/bin/env bash
# Installs from the .deb, the tarball and a git URL into scratch folders, and uses each copy from elsewhere.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# CMake must find the system's libraries, not those beside the test tools.
system_path=${PATH//"${MCP_WORLD_TOOLS:-none}"/}

wins() {
  env -i HOME="$scratch/home" PATH="$1/bin:/usr/bin:/bin" mcp-play "put the gem in the crate" --json 2>play.log |
    tail -n 1 | grep -q '"status":"won"' || { cat play.log && return 1; }
  "$1/bin/mcp-world" --version | grep -qE '^mcp-world [0-9]+\.[0-9]+\.[0-9]+$'
  echo "ok: installed in ${1#"$scratch"/}, mcp-play wins"
}

cpack --config "$checkout/build/CPackConfig.cmake" -B packages >cpack.log || { cat cpack.log && exit 1; }
dpkg-deb --field packages/*.deb Depends | grep -q libsqlite3
dpkg-deb --extract packages/*.deb deb
wins "$scratch/deb/usr"
mkdir tarball
tar -xzf packages/*.tar.gz -C tarball --strip-components=1
wins "$scratch/tarball"

completed=$(bash -c 'source "$1"; COMP_WORDS=(mcp-world verify --js); COMP_CWORD=2; _mcp-world; echo "${COMPREPLY[*]}"' \
  _ deb/usr/share/bash-completion/completions/mcp-world)
[[ $completed == --json ]]
echo "ok: bash completes an option"

git clone -q "file://$checkout" clone
(
  cd clone
  export PATH=$system_path CCACHE_BASEDIR=$PWD
  cmake -S . -B build -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DMCP_WORLD_WERROR="${MCP_WORLD_WERROR:-OFF}"
  cmake --build build -j "$(getconf _NPROCESSORS_ONLN)"
  cmake --install build --prefix "$scratch/prefix"
) >clone.log || { tail -n 40 clone.log && exit 1; }
rm -rf clone
wins "$scratch/prefix"

PATH=$system_path cmake -S "$checkout/tests/interop/consumer" -B consumer -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
PATH=$system_path cmake --build consumer >/dev/null
consumer/consumer
echo "ok: another program links the runtime"

pip install -q --no-index --no-deps --no-build-isolation --root-user-action=ignore --target python \
  "git+file://$checkout#subdirectory=clients/python"
MCP_WORLD_BIN=$scratch/prefix/bin PYTHONPATH=python python -c \
  'from mcp_world import Task, WorldEnv; env = WorldEnv(Task(world="goal_walk")); env.reset(); assert env.step(0)[1] < 0'
echo "ok: the Python package installs and plays"
