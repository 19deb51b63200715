if(NOT WIN32 OR NOT TARGET wile::cli)
  return()
endif()

wile_test(windows_files wide_files.c LINK wile::text wile::scxml)

# The host's Python starts the command through the emulator, and sees the files that it leaves.
find_program(WILE_HOST_PYTHON python3)
mark_as_advanced(WILE_HOST_PYTHON)
if(WILE_HOST_PYTHON AND CMAKE_CROSSCOMPILING_EMULATOR AND NOT TARGET wile::viz)
  add_test(NAME windows_command
           COMMAND ${WILE_HOST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_under_wine.py)
  set(environment WILE=$<TARGET_FILE:wile> WILE_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}
      PYTHONPATH=${wilechart_SOURCE_DIR}/tests/cli)
  set_tests_properties(windows_command PROPERTIES ENVIRONMENT "${environment}")
endif()
