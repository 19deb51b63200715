# A user's project. test_add_diagram.py gives it the built library through wilechart.cmake.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)
include(wilechart.cmake)

add_library(game OBJECT archer.c combat.c)
target_compile_definitions(game PRIVATE RELOAD_MS=750)
target_link_libraries(game PRIVATE wile::wile)

wile_add_diagram(archer_diagram CHART archer
  SOURCES archer.c combat.c
  OUTPUT archer.svg docs/archer.dot archer.scxml
  LIKE game
  OPTIONS --legend)
