# The examples from outside. Their cmocka suites are beside their sources, to be copied with them.
if(NOT WILE_BUILD_EXAMPLES OR NOT TARGET wile::cli)
  return()
endif()

set(built ${wilechart_BINARY_DIR}/examples)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${wilechart_SOURCE_DIR}/examples/*.scxml
     ${wilechart_SOURCE_DIR}/examples/*.wile)
list(FILTER files EXCLUDE REGEX /squad_entt/[^/]*$)
if(TARGET squad_entt)
  add_test(NAME examples_lint_with_bindings
           COMMAND wile::cli check ${wilechart_SOURCE_DIR}/examples/squad_entt/guard.wile
                   --bindings ${built}/squad_entt/guard.bindings --max-steps 5000)
endif()
add_test(NAME examples_lint
         COMMAND wile::cli check ${files} ${built}/patrol/patrol.scxml ${built}/grunt/grunt.scxml
                 ${built}/grunt/sentry.scxml ${built}/recognizer/recognizer.scxml
                 ${built}/knight/knight.scxml ${built}/worker/worker.scxml
                 ${built}/worker/elite.scxml ${built}/squad/squad.scxml)
set_tests_properties(examples_lint PROPERTIES COST 10)

if(Python3_FOUND)
  add_test(NAME examples_programs
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_programs.py $<TARGET_FILE_DIR:grunt>)
endif()
if(Python3_FOUND AND TARGET arena)
  add_test(NAME examples_arena
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_arena.py $<TARGET_FILE:arena>)
  set_tests_properties(examples_arena PROPERTIES TIMEOUT 300)
endif()
