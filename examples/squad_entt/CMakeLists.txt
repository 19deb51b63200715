set(CMAKE_CXX_STANDARD 17)

add_library(squad_entt_level OBJECT level.cpp components.cpp bindings.cpp)
target_link_libraries(squad_entt_level PUBLIC wile::text EnTT::EnTT)
target_compile_definitions(squad_entt_level PUBLIC GUARD_CHART="${CMAKE_CURRENT_SOURCE_DIR}/guard.wile")

add_executable(squad_entt main.cpp)
target_link_libraries(squad_entt PRIVATE squad_entt_level)

wile_add_bindings(squad_entt_check BINDINGS guard_bindings HEADER level.hpp SOURCES bindings.cpp
                  LIKE squad_entt_level OUTPUT guard.bindings CHARTS guard.wile)
wile_add_diagram(squad_entt_diagram CHART guard.wile OUTPUT squad_entt.svg
                 BINDINGS ${CMAKE_CURRENT_BINARY_DIR}/guard.bindings)

if(GTest_FOUND)
  add_executable(squad_entt_test test.cpp)
  target_link_libraries(squad_entt_test PRIVATE squad_entt_level wile::testing GTest::gtest_main)
  add_test(NAME example_squad_entt COMMAND squad_entt_test)
endif()
