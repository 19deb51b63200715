wile_add_bindings(goblin_check BINDINGS goblin_bindings SOURCES goblin_bindings.c
                  OUTPUT goblin.bindings CHARTS goblin.wile)

# The helper builds its program with no warnings, so the source gets ours here.
add_library(bindings_program OBJECT ${wilechart_SOURCE_DIR}/cmake/WileBindings.c)
wile_configure(bindings_program)
target_link_libraries(bindings_program PRIVATE wile::wile)

if(TARGET wile::cli AND Python3_FOUND)
  wile_add_scripts(goblin CHART goblin.wile SCRIPTS goblin.script
                   BINDINGS ${CMAKE_CURRENT_BINARY_DIR}/goblin.bindings)
  add_test(NAME bindings COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_bindings.py)
  set(environment WILE=$<TARGET_FILE:wile> BUILT=${CMAKE_CURRENT_BINARY_DIR}/goblin.bindings
      PYTHONPATH=${wilechart_SOURCE_DIR}/tests/cli)
  set_tests_properties(bindings PROPERTIES ENVIRONMENT "${environment}")
endif()
