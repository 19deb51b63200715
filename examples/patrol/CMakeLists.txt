add_executable(patrol main.c npc.c chart.c)
target_link_libraries(patrol PRIVATE wile::wile ${math})

wile_add_diagram(patrol_diagram CHART patrol SOURCES chart.c OUTPUT patrol.svg patrol.scxml)

if(cmocka)
  add_executable(patrol_test test.c npc.c chart.c)
  target_link_libraries(patrol_test PRIVATE wile::testing ${cmocka} ${math})
  add_test(NAME example_patrol COMMAND patrol_test)
endif()
