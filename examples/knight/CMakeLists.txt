add_executable(knight main.c knight.c chart.c)
target_link_libraries(knight PRIVATE wile::wile ${math})


if(cmocka)
  add_executable(knight_test test.c knight.c chart.c)
  target_link_libraries(knight_test PRIVATE wile::testing ${cmocka} ${math})
  add_test(NAME example_knight COMMAND knight_test)
endif()
