add_executable(recognizer main.c recognizer.c chart.c)
target_link_libraries(recognizer PRIVATE wile::wile)

wile_add_diagram(recognizer_diagram CHART recognizer SOURCES chart.c OUTPUT recognizer.svg recognizer.scxml)

if(cmocka)
  add_executable(recognizer_test test.c recognizer.c chart.c)
  target_link_libraries(recognizer_test PRIVATE wile::testing ${cmocka})
  add_test(NAME example_recognizer COMMAND recognizer_test)
endif()
