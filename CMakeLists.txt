cmake_minimum_required(VERSION 3.21)
project(wilechart VERSION 1.0.0 DESCRIPTION "Statecharts for game AI" LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Options.cmake)
  enable_testing()
endif()
include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)
include(cmake/WileDiagram.cmake)
include(cmake/WileScripts.cmake)

add_subdirectory(lib)

if(WILE_GRAPHVIZ_FOUND AND Threads_FOUND)
  add_subdirectory(viz)
endif()

if(TARGET wile::viz AND TARGET wile::scxml AND WILE_JANSSON_FOUND)
  add_subdirectory(viz/script)
  add_subdirectory(viz/cli)
endif()

if(WILE_BUILD_TESTS AND WILE_CMOCKA_FOUND)
  add_subdirectory(tests)
endif()

if(WILE_BUILD_BENCH)
  add_subdirectory(tests/bench)
endif()
