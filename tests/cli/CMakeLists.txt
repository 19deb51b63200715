if(NOT TARGET wile OR NOT Python3_FOUND)
  return()
endif()

wile_test(script test_script.c LINK wile_script)

# Each test_NAME.py is the test cli_NAME. Status 77 reports a skip.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "^test_(.*)\\.py$" "cli_\\1" name ${suite})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "WILE=$<TARGET_FILE:wile>;WILE_SCXML_SUITES=${WILE_SCXML_SUITES}"
    SKIP_RETURN_CODE 77)
endforeach()
