add_executable(squad main.c level.c chart.c)
target_link_libraries(squad PRIVATE wile::wile ${math})

wile_add_diagram(squad_diagram CHART guard_chart SOURCES chart.c OUTPUT squad.svg squad.scxml)

if(cmocka)
  add_executable(squad_test test.c level.c chart.c)
  target_link_libraries(squad_test PRIVATE wile::testing ${cmocka} ${math})
  add_test(NAME example_squad COMMAND squad_test)
endif()
