find_package(GTest REQUIRED)
string(COMPARE NOTEQUAL "${MCP_WORLD_SANITIZE}" "" sanitized)

# Makes the current folder's sources the test program NAME_test. Test code is not optimised, to
# keep the build short; the libraries under test are.
function(mcp_world_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_compile_options(${name}_test PRIVATE -O0)
  target_compile_definitions(${name}_test PRIVATE SANITIZED=${sanitized})
  target_link_libraries(${name}_test PRIVATE ${ARGN} mcpworld::test_support GTest::gmock_main)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt runtime/*/CMakeLists.txt server/*/CMakeLists.txt
  clients/*/CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
