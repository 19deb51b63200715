if(NOT TARGET wile::live)
  return()
endif()

add_library(attach_rig STATIC rig.c ${wilechart_SOURCE_DIR}/lib/live/loopback.c)
wile_configure(attach_rig)
target_link_libraries(attach_rig PUBLIC wile::live wile_recording $<$<PLATFORM_ID:Windows>:ws2_32>)
wile_test(game_end test_game_end.c LINK attach_rig)

if(UNIX)
  add_executable(wile-live-cost cost.c)
  wile_configure(wile-live-cost)
  target_link_libraries(wile-live-cost PRIVATE attach_rig)
endif()

if(TARGET arena AND TARGET wile_live_sources)
  add_executable(crowd_game crowd_game.c)
  wile_configure(crowd_game)
  set_target_properties(crowd_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(crowd_game PRIVATE attach_rig)

  find_program(WILE_NODE node)
  find_program(WILE_CHROMIUM NAMES chromium chromium-browser google-chrome)
  add_test(NAME live_arena COMMAND ${CMAKE_COMMAND} -DJOB=page -DNODE=${WILE_NODE}
           -DTEST=tests/attach/arena.test.mjs -DREQUIRED=${WILE_REQUIRE_TOOLS}
           -P ${wilechart_SOURCE_DIR}/tests/replay/node_job.cmake)
  set_tests_properties(live_arena PROPERTIES LABELS tools SKIP_REGULAR_EXPRESSION "Skipped: " COST 15
    ENVIRONMENT "WILE=$<TARGET_FILE:wile>;ARENA=$<TARGET_FILE:arena>;CROWD=$<TARGET_FILE:crowd_game>;CHROMIUM=${WILE_CHROMIUM}")
endif()
