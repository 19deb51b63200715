# The same for every route.
add_executable(game main.c guard.c chart.c alert.c)
target_link_libraries(game PRIVATE wile::wile)
wile_add_diagram(diagram CHART guard_chart SOURCES chart.c alert.c OUTPUT guard.svg)

if(TARGET wile::scxml AND TARGET wile::viz)
  add_executable(editor editor.c)
  target_link_libraries(editor PRIVATE wile::scxml wile::viz)
  add_executable(guard_test test.c guard.c chart.c alert.c)
  target_link_libraries(guard_test PRIVATE wile::testing cmocka)

  enable_testing()
  add_test(NAME guard COMMAND guard_test)
  wile_add_scripts(door CHART door.scxml SCRIPTS door.script)
endif()

wile_add_bindings(door_check BINDINGS door_bindings SOURCES door.c OUTPUT door.bindings
                  CHARTS door.scxml gate.wile)
