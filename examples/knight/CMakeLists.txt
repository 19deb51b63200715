add_executable(knight main.c knight.c chart.c)
target_link_libraries(knight PRIVATE wile::wile ${math})

wile_add_diagram(knight_diagram CHART knight_chart SOURCES chart.c OUTPUT knight.svg knight.scxml)

# The same game as it would ship, with its chart compiled.
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(knight_shipping main.c knight.c)
  target_compile_definitions(knight_shipping PRIVATE SHIPPING)
  target_link_libraries(knight_shipping PRIVATE wile::wile ${math})
  wile_compile_chart(knight_shipping NAME knight_ai CHART knight_chart SOURCES chart.c INCLUDE knight.h)
endif()

if(cmocka)
  add_executable(knight_test test.c knight.c chart.c)
  target_link_libraries(knight_test PRIVATE wile::testing ${cmocka} ${math})
  add_test(NAME example_knight COMMAND knight_test)
endif()
