# Random charts, for any test that wants them.
add_library(random_chart STATIC random_actions.c random_agent.c random_calls.c random_chart.c
            random_expr.c random_outline.c random_parts.c random_text.c random_transitions.c)
wile_configure(random_chart)
target_include_directories(random_chart PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(random_chart PUBLIC wile::wile $<$<NOT:$<BOOL:${MSVC}>>:m>)

# What the tests of compiled charts use too.
add_library(property_trials STATIC crowd.c reference.c reference_content.c reference_finish.c
            reference_microstep.c reference_select.c reference_time.c trial.c)
wile_configure(property_trials)
target_link_libraries(property_trials PUBLIC random_chart wile_support)

add_executable(test_property main.c edits.c frame_rate.c golden.c saving.c single.c why.c)
wile_configure(test_property)
set_target_properties(test_property PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_property PRIVATE property_trials)
target_compile_definitions(test_property PRIVATE TESTS_DIR="${wilechart_SOURCE_DIR}/tests")

set(properties engine_equals_reference tuned_path_equals_plain_path crowd_equals_single_ticks
               why_predicts_the_next_microstep loaded_snapshot_continues_identically
               migration_to_any_chart_is_legal altered_snapshot_is_refused_or_legal
               timers_follow_their_transitions edits_change_nothing_in_silence
               timers_alone_ignore_the_frame_rate invariants_survive_a_soak golden_hash_matches golden_snapshot_matches)
if(TARGET wile::scxml)
  target_sources(test_property PRIVATE round_trip.c)
  target_compile_definitions(test_property PRIVATE HAVE_SCXML)
  target_link_libraries(test_property PRIVATE wile::scxml)
  list(APPEND properties file_round_trip_changes_nothing)
endif()
foreach(property IN LISTS properties)
  set(charts "")
  if(CMAKE_CROSSCOMPILING_EMULATOR AND NOT property MATCHES "golden|soak")
    set(charts 60) # an emulator is some twenty times slower
  endif()
  add_test(NAME property_${property} COMMAND test_property ${property} ${charts})
endforeach()
