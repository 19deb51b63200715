cmake_minimum_required(VERSION 3.21)
project(wilechart VERSION 1.0.0 DESCRIPTION "Statecharts for game AI" LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  option(WILE_BUILD_TESTS "Build the tests" ON)
  option(WILE_BUILD_EXAMPLES "Build the examples" ON)
  option(WILE_WERROR "Treat warnings as errors" OFF)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  enable_testing()
endif()

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(lib)

if(WILE_BUILD_TESTS AND WILE_CMOCKA_FOUND)
  add_subdirectory(tests)
endif()
