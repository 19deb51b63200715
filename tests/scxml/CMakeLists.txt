# Linking this one proves that the writer needs no expat.
wile_test(scxml_writer test_writer.c every_feature.c LINK wile::scxml_writer)

if(TARGET wile::scxml)
  wile_test(scxml_reader test_reader.c every_feature.c LINK wile::scxml)
  wile_test(scxml_composed test_composed.c every_feature.c LINK wile::scxml wile::text)
endif()

if(TARGET wile AND Python3_FOUND)
  add_test(NAME scxml_variants COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_variants.py)
  set_tests_properties(scxml_variants PROPERTIES
    ENVIRONMENT "WILE=$<TARGET_FILE:wile>;PYTHONPATH=${wilechart_SOURCE_DIR}/tests/cli")
endif()

find_program(WILE_XMLLINT xmllint)
mark_as_advanced(WILE_XMLLINT)
if(NOT WILE_XMLLINT)
  wile_left_out("the test against the SCXML schema" "xmllint (libxml2-utils)")
elseif(TARGET wile AND Python3_FOUND)
  add_executable(write_random write_random.c)
  wile_configure(write_random)
  set_target_properties(write_random PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(write_random PRIVATE random_chart wile::scxml_writer)
  add_test(NAME scxml_schema COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_schema.py)
  set(environment WILE=$<TARGET_FILE:wile> WRITE_RANDOM=$<TARGET_FILE:write_random>
      XMLLINT=${WILE_XMLLINT} WILE_SCXML_SUITES=${WILE_SCXML_SUITES} BUILD=${PROJECT_BINARY_DIR}
      PYTHONPATH=${wilechart_SOURCE_DIR}/tests/cli)
  set_tests_properties(scxml_schema PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endif()
