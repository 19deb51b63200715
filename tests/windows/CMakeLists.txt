if(Python3_FOUND)
  add_test(NAME windows_headers
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_headers.py)
endif()
if(NOT WIN32 OR NOT TARGET wile::cli)
  return()
endif()

wile_test(windows_files wide_files.c LINK wile::text wile::scxml)

# `wile live` needs Graphviz, but its server and its watch on files do not.
if(WILE_CIVETWEB_FOUND)
  set(live ${wilechart_SOURCE_DIR}/cli/live)
  wile_test(windows_server served_watch.c ${live}/server.c ${live}/source.c ${live}/watch.c
            ${wilechart_SOURCE_DIR}/lib/live/loopback.c
            LINK wile::text wile::scxml wile_page ${WILE_CIVETWEB} Threads::Threads
                 wile_system PkgConfig::WILE_JANSSON)
  target_include_directories(test_windows_server SYSTEM PRIVATE ${WILE_CIVETWEB_INCLUDE})
endif()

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
