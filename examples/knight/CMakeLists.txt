add_executable(knight main.c knight.c chart.c)
target_link_libraries(knight PRIVATE wile::wile ${math})

wile_add_diagram(knight_diagram CHART knight_chart SOURCES chart.c OUTPUT knight.svg knight.scxml)

if(cmocka)
  add_executable(knight_test test.c knight.c chart.c)
  target_link_libraries(knight_test PRIVATE wile::testing ${cmocka} ${math})
  add_test(NAME example_knight COMMAND knight_test)
endif()
