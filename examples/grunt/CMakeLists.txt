add_library(enemies STATIC enemy.c combat.c grunt.c sentry.c bindings.c scenario.c)
target_link_libraries(enemies PUBLIC wile::wile ${math})

add_executable(grunt main.c)
target_link_libraries(grunt PRIVATE enemies)

if(TARGET wile::scxml)
  add_executable(grunt-from-file from_file.c)
  target_link_libraries(grunt-from-file PRIVATE enemies wile::scxml)
endif()

wile_add_diagram(grunt_diagram CHART grunt SOURCES grunt.c combat.c
                 OUTPUT ${PROJECT_BINARY_DIR}/grunt.dot ${PROJECT_BINARY_DIR}/grunt.svg grunt.scxml)
wile_add_diagram(sentry_diagram CHART sentry SOURCES sentry.c combat.c OUTPUT sentry.svg sentry.scxml)

if(cmocka)
  foreach(type grunt sentry)
    add_executable(${type}_test ${type}_test.c)
    target_link_libraries(${type}_test PRIVATE enemies wile::testing ${cmocka})
    add_test(NAME example_${type} COMMAND ${type}_test)
  endforeach()
endif()

if(cmocka AND TARGET wile::cli)
  wile_add_scripts(example_grunt_file CHART grunt.scxml SCRIPTS fight.script rounds.script
                   MIN_COVERAGE 100)
endif()
