add_executable(watchman main.c guard.c chart.c)
target_link_libraries(watchman PRIVATE wile::wile)

wile_add_diagram(watchman_diagram CHART watchman SOURCES chart.c OUTPUT watchman.svg watchman.scxml)

add_executable(watchman_test test.c guard.c chart.c)
target_link_libraries(watchman_test PRIVATE wile::testing PkgConfig::WILE_CMOCKA)
add_test(NAME watchman COMMAND watchman_test)
wile_add_scripts(watchman_file CHART ${CMAKE_CURRENT_BINARY_DIR}/watchman.scxml SCRIPTS watchman.script)

wile_configure(watchman)
wile_configure(watchman_test)

if(TARGET wile::cli)
  add_test(NAME watchman_as_text
           COMMAND wile::cli diff watchman.scxml ${CMAKE_CURRENT_SOURCE_DIR}/watchman.wile)
endif()
