cmake_minimum_required(VERSION 3.21)
project(wilechart VERSION 1.1.0 DESCRIPTION "Statecharts for game AI" LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Options.cmake)
  enable_testing()
elseif(NOT WILE_INSTALL)
  # A project that vendors this one builds only the parts that it links.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL TRUE)
endif()
include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)
include(cmake/WileBindings.cmake)
include(cmake/WileCompile.cmake)
include(cmake/WileDiagram.cmake)
include(cmake/WileScripts.cmake)

add_subdirectory(lib)

if(TARGET wile_support)
  add_subdirectory(viz/diagram)
  add_subdirectory(viz/page)
endif()

if(TARGET wile::scxml AND WILE_JANSSON_FOUND)
  add_subdirectory(cli)
endif()
if(TARGET wile::cli AND TARGET wile::viz)
  add_subdirectory(cli/live)
endif()

if(WILE_BUILD_EXAMPLES AND TARGET wile::scxml_writer)
  add_subdirectory(examples)
endif()

if(WILE_BUILD_TESTS AND WILE_CMOCKA_FOUND)
  add_subdirectory(tests)
elseif(WILE_BUILD_TESTS AND NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  # These need no cmocka, and so run on any platform.
  add_subdirectory(tests/property)
endif()

if(WILE_BUILD_BENCH)
  add_subdirectory(tests/bench)
endif()

if(PROJECT_IS_TOP_LEVEL OR WILE_INSTALL)
  include(cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
