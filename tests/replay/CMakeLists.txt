add_library(replay_game STATIC game.c story.c)
wile_configure(replay_game)
target_link_libraries(replay_game PUBLIC wile_recording PkgConfig::WILE_CMOCKA)

wile_test(recorder test_recorder.c LINK replay_game)
wile_test(recorder_ring test_ring.c LINK replay_game)
wile_test(recorder_random test_random.c LINK replay_game random_chart)
wile_test(recording_reader test_reader.c LINK replay_game)

find_program(WILE_NODE node)
find_program(WILE_CHROMIUM NAMES chromium chromium-browser google-chrome)
add_test(NAME replay_lint COMMAND ${CMAKE_COMMAND} -DJOB=lint -DNODE=${WILE_NODE}
         -DREQUIRED=${WILE_REQUIRE_TOOLS} -P ${CMAKE_CURRENT_SOURCE_DIR}/node_job.cmake)
set_tests_properties(replay_lint PROPERTIES LABELS tools SKIP_REGULAR_EXPRESSION "Skipped: ")

if(TARGET wile AND TARGET wile::viz)
  add_executable(record_game record_game.c)
  wile_configure(record_game)
  set_target_properties(record_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(record_game PRIVATE replay_game)
  add_test(NAME replay_page COMMAND ${CMAKE_COMMAND} -DJOB=page -DNODE=${WILE_NODE}
           -DREQUIRED=${WILE_REQUIRE_TOOLS} -P ${CMAKE_CURRENT_SOURCE_DIR}/node_job.cmake)
  set_tests_properties(replay_page PROPERTIES LABELS tools SKIP_REGULAR_EXPRESSION "Skipped: " COST 40
    ENVIRONMENT "WILE=$<TARGET_FILE:wile>;RECORD_GAME=$<TARGET_FILE:record_game>;CHROMIUM=${WILE_CHROMIUM}")
endif()
