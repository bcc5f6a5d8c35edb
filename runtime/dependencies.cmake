# The libraries that the runtime links. The installed CMake package includes this too.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PNG REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(sqlite3 REQUIRED IMPORTED_TARGET GLOBAL sqlite3)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif)
find_package(httplib CONFIG QUIET)
if(NOT TARGET httplib::httplib)  # Debian describes it to pkg-config only
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()
