add_executable(worker main.c worker.c chart.c elite.c)
target_link_libraries(worker PRIVATE wile::wile ${math})

wile_add_diagram(worker_diagram CHART worker_chart SOURCES chart.c OUTPUT worker.svg worker.scxml)
wile_add_diagram(elite_diagram CHART elite_chart SOURCES chart.c elite.c OUTPUT elite.svg elite.scxml)

if(cmocka)
  add_executable(worker_test test.c worker.c chart.c elite.c)
  target_link_libraries(worker_test PRIVATE wile::testing ${cmocka} ${math})
  add_test(NAME example_worker COMMAND worker_test)
endif()
