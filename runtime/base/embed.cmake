# Writes embedded_table.cpp: each of the text FILES under ROOT as a string literal.
set(out embedded_table.cpp)
file(WRITE ${out} "#include \"runtime/base/embedded.h\"\nnamespace mcpworld {\n"
  "using namespace std::string_view_literals;\n"
  "std::string_view version() { return \"${VERSION}\"; }\n"
  "std::span<const EmbeddedFile> all_embedded_files() {\nstatic constexpr EmbeddedFile files[] = {\n")
foreach(name ${FILES})
  file(READ ${ROOT}/${name} text)
  file(APPEND ${out} "{\"${name}\"sv, R\"mcpworld(${text})mcpworld\"sv},\n")
endforeach()
file(APPEND ${out} "};\nreturn files;\n}\n}\n")
