if(NOT TARGET wile_live_sources)
  return()
endif()

find_program(WILE_NODE node)
find_program(WILE_CHROMIUM NAMES chromium chromium-browser google-chrome)
set(bindings ${wilechart_BINARY_DIR}/tests/bindings/goblin.bindings)
foreach(name server simulation)
  add_test(NAME live_${name} COMMAND ${CMAKE_COMMAND} -DJOB=page -DNODE=${WILE_NODE}
           -DTEST=tests/live/${name}.test.mjs -DREQUIRED=${WILE_REQUIRE_TOOLS}
           -P ${wilechart_SOURCE_DIR}/tests/replay/node_job.cmake)
  set_tests_properties(live_${name} PROPERTIES LABELS tools SKIP_REGULAR_EXPRESSION "Skipped: "
    ENVIRONMENT "WILE=$<TARGET_FILE:wile>;CHROMIUM=${WILE_CHROMIUM};BINDINGS=${bindings}")
endforeach()
set_tests_properties(live_simulation PROPERTIES COST 10)
