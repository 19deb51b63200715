add_library(arena_world STATIC world.c actions.c)
target_link_libraries(arena_world PUBLIC wile::text ${math})
target_compile_definitions(arena_world PUBLIC ARENA_CHARTS="${CMAKE_CURRENT_SOURCE_DIR}/charts")

add_executable(arena main.c game.c script.c draw.c paint.c)
target_link_libraries(arena PRIVATE arena_world wile::live PkgConfig::SDL2)

# These charts are files already, so the command draws them as they are.
if(TARGET wile::cli)
  file(GLOB charts CONFIGURE_DEPENDS charts/*.wile)
  foreach(kind grunt brute archer boss)
    set(chart ${CMAKE_CURRENT_SOURCE_DIR}/charts/${kind}.wile)
    add_custom_command(OUTPUT ${kind}.svg COMMAND wile::cli export ${chart} -o ${kind}.svg
                       DEPENDS ${charts} wile::cli VERBATIM)
  endforeach()
  add_custom_target(arena_diagrams ALL DEPENDS grunt.svg brute.svg archer.svg boss.svg)
endif()

if(cmocka)
  add_executable(arena_test test.c)
  target_link_libraries(arena_test PRIVATE arena_world wile::testing ${cmocka})
  add_test(NAME example_arena COMMAND arena_test)
endif()
