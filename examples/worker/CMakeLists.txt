add_executable(worker main.c worker.c chart.c elite.c)
target_link_libraries(worker PRIVATE wile::wile ${math})


if(cmocka)
  add_executable(worker_test test.c worker.c chart.c elite.c)
  target_link_libraries(worker_test PRIVATE wile::testing ${cmocka} ${math})
  add_test(NAME example_worker COMMAND worker_test)
endif()
