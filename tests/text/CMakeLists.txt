# Linking this one proves that text files need no expat.
wile_test(text_library test_loading.c LINK wile::text)

add_executable(random_text_files random_text_files.c ../property/trial.c)
file(GLOB reference CONFIGURE_DEPENDS ../property/reference*.c)
target_sources(random_text_files PRIVATE ${reference})
wile_configure(random_text_files)
set_target_properties(random_text_files PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(random_text_files PRIVATE random_chart wile::text wile_support)
add_test(NAME text_random_charts COMMAND random_text_files)

if(TARGET wile AND Python3_FOUND)
  set(environment WILE=$<TARGET_FILE:wile> WILE_SCXML_SUITES=${WILE_SCXML_SUITES}
      PYTHONPATH=${wilechart_SOURCE_DIR}/tests/cli)
  foreach(suite language mistakes writing)
    add_test(NAME text_${suite}
             COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${suite}.py)
    set_tests_properties(text_${suite} PROPERTIES ENVIRONMENT "${environment}")
  endforeach()
endif()

find_program(WILE_NODE node)
if(WILE_NODE AND EXISTS ${wilechart_SOURCE_DIR}/tests/node/node_modules/vscode-textmate)
  add_test(NAME text_grammar COMMAND ${WILE_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/grammar.test.mjs)
else()
  wile_left_out("the test of the editor's grammar" "Node and `npm ci --prefix tests/node`")
endif()
