if(NOT TARGET wile::viz)
  return()
endif()

set(leaks "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0")
wile_test(viz_library test_library.c LINK wile::viz Threads::Threads)
wile_test(viz_composed test_composed.c LINK wile::viz)
set_tests_properties(viz_library viz_composed PROPERTIES ENVIRONMENT "${leaks}")

if(NOT TARGET wile OR NOT Python3_FOUND)
  return()
endif()

add_executable(chart_tool chart_tool.c)
wile_configure(chart_tool)
set_target_properties(chart_tool PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(chart_tool PRIVATE random_chart wile::scxml)

# The dot of the Graphviz that is linked.
find_program(WILE_DOT dot HINTS ${WILE_GRAPHVIZ_libgvc_PREFIX}/bin)
if(NOT WILE_DOT)
  wile_left_out("the tests of diagrams" "dot (graphviz)")
  return()
endif()

find_program(WILE_PLANTUML plantuml)
set(plantuml "")
if(WILE_PLANTUML)
  set(plantuml ${WILE_PLANTUML})
else()
  wile_left_out("the test with PlantUML's parser" "plantuml")
endif()

find_program(WILE_NODE node)
find_program(WILE_CHROMIUM NAMES chromium chromium-browser google-chrome)
set(chromium "")
if(WILE_NODE AND WILE_CHROMIUM AND EXISTS ${wilechart_SOURCE_DIR}/tests/node/node_modules/mermaid)
  set(chromium ${WILE_CHROMIUM})
else()
  wile_left_out("the test with Mermaid's parser" "Node, Chromium and `npm ci --prefix tests/node`")
endif()

# What was just built, for a project outside this one.
get_directory_property(link_options LINK_OPTIONS)
set(imports ${CMAKE_CURRENT_BINARY_DIR}/imports-$<CONFIG>.cmake)
file(GENERATE OUTPUT ${imports} CONTENT "
add_executable(wile::cli IMPORTED)
set_target_properties(wile::cli PROPERTIES IMPORTED_LOCATION \"$<TARGET_FILE:wile>\")
add_library(wile::wile INTERFACE IMPORTED)
target_include_directories(wile::wile INTERFACE \"${wilechart_SOURCE_DIR}/include\")
add_library(wile::scxml_writer INTERFACE IMPORTED)
target_link_libraries(wile::scxml_writer INTERFACE wile::wile \"$<TARGET_FILE:wile::scxml_writer>\"
  \"$<TARGET_FILE:wile_support>\" \"$<TARGET_FILE:wile::wile>\" m ${link_options})
include(\"${wilechart_SOURCE_DIR}/cmake/WileDiagram.cmake\")
")

set(environment
  CMAKE=${CMAKE_COMMAND} CC=${CMAKE_C_COMPILER} IMPORTS=${imports}
  WILE=$<TARGET_FILE:wile> CHART_TOOL=$<TARGET_FILE:chart_tool> DOT=${WILE_DOT}
  PLANTUML=${plantuml} CHROMIUM=${chromium} HAVE_FONTCONFIG=${WILE_FONTCONFIG_FOUND}
  WILE_SCXML_SUITES=${WILE_SCXML_SUITES} BUILT_EXAMPLES=${wilechart_BINARY_DIR}/examples)

# viz_test(name file [class]): some of a Python file's tests.
function(viz_test name file)
  add_test(NAME viz_${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${ARGN})
  set_tests_properties(viz_${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endfunction()

viz_test(export test_export.py)
viz_test(add_diagram test_add_diagram.py)
viz_test(diff test_diff.py)
viz_test(layout test_layout.py Order Edits)
viz_test(ink test_layout.py Ink)
viz_test(legible test_legible.py Own)
viz_test(legible_random test_legible.py Random)
viz_test(legible_wild test_legible.py Wild)
viz_test(mermaid test_parsers.py Mermaid)
viz_test(plantuml test_parsers.py PlantUml)
set_tests_properties(viz_mermaid viz_plantuml PROPERTIES LABELS tools)
