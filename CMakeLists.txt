cmake_minimum_required(VERSION 3.22)
project(mcp-world VERSION 0.1.0 DESCRIPTION "Proved 2D worlds that agents play over MCP" LANGUAGES CXX)

option(MCP_WORLD_TESTS "Build the tests and benchmarks" OFF)
option(MCP_WORLD_WERROR "Treat compiler warnings as errors" OFF)
set(MCP_WORLD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Sources are compiled in batches that share their parsed headers, to keep a clean build short.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# No fused multiply-add: a seed must give the same world on every processor.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-sign-compare -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-restrict)  # GCC 12 misreports std::string concatenation
  add_compile_options(-Wno-subobject-linkage)  # it takes the sources of a batch for headers
endif()
if(MCP_WORLD_WERROR)
  add_compile_options(-Werror)
endif()
if(MCP_WORLD_SANITIZE)
  add_compile_options(-fsanitize=${MCP_WORLD_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=${MCP_WORLD_SANITIZE})
endif()

include(GNUInstallDirs)
include(runtime/dependencies.cmake)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)

# Makes the current folder's sources, subfolders included, the library mcpworld::NAME.
function(mcp_world_library name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(mcpworld_${name} STATIC ${sources})
  add_library(mcpworld::${name} ALIAS mcpworld_${name})
  set_target_properties(mcpworld_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(mcpworld_${name} PUBLIC cxx_std_20)
  target_include_directories(mcpworld_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/mcp-world>)
  target_link_libraries(mcpworld_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

file(GLOB parts CONFIGURE_DEPENDS
  runtime/*/CMakeLists.txt tools/CMakeLists.txt server/*/CMakeLists.txt clients/*/CMakeLists.txt)
foreach(part ${parts})
  get_filename_component(folder ${part} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(runtime)
include(server/cli/package.cmake)

if(MCP_WORLD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
