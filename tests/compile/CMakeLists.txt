if(CMAKE_CROSSCOMPILING OR MSVC OR NOT Python3_FOUND)
  return()
endif()

# The helper builds its program with no warnings, so the source gets ours here.
add_library(compile_program OBJECT ${wilechart_SOURCE_DIR}/cmake/WileCompile.c)
wile_configure(compile_program)
target_link_libraries(compile_program PRIVATE wile::text)

# The random game's bindings again, this time with their names in C.
set(random ${wilechart_SOURCE_DIR}/tests/property)
add_executable(write_random_code write_random_code.c ${random}/random_agent.c ${random}/random_calls.c)
wile_configure(write_random_code)
target_compile_definitions(write_random_code PRIVATE WILE_NAMES_ONLY)
target_compile_options(write_random_code PRIVATE -Wno-unused-function)
target_link_libraries(write_random_code PRIVATE random_chart)

add_library(compiled_trials STATIC compiled_trials.c)
wile_configure(compiled_trials)
target_link_libraries(compiled_trials PRIVATE property_trials wile::text)

set(flags -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror -I${wilechart_SOURCE_DIR}/include)
set(charts 200)
set(optimised_charts 24)
if(WILE_SANITIZE)
  list(APPEND flags -fsanitize=${WILE_SANITIZE} -fno-sanitize-recover=all)
elseif(WILE_COVERAGE)
  list(APPEND flags --coverage)
endif()
if(WILE_SANITIZE OR WILE_COVERAGE OR BUILD_SHARED_LIBS)
  set(charts 24)
  set(optimised_charts 4)
endif()
set(libraries "")
foreach(library compiled_trials property_trials random_chart wile_text wile_support wile_wile)
  list(APPEND libraries $<TARGET_FILE:${library}>)
endforeach()
list(JOIN flags "|" flags)
list(JOIN libraries "|" libraries)
set(environment CC=${CMAKE_C_COMPILER} FLAGS=${flags} LIBRARIES=${libraries}
                PYTHONPATH=${wilechart_SOURCE_DIR}/tests/cli)

set(script Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/random_code.py $<TARGET_FILE:write_random_code>)
add_test(NAME compile_random COMMAND ${script} 0 ${charts} -O0)
add_test(NAME compile_random_optimised COMMAND ${script} 1000 ${optimised_charts} -O2)
set_tests_properties(compile_random compile_random_optimised PROPERTIES ENVIRONMENT "${environment}" COST 900)

if(TARGET wile::cli)
  add_test(NAME compile_command COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_command.py)
  set_tests_properties(compile_command PROPERTIES ENVIRONMENT "${environment};WILE=$<TARGET_FILE:wile>")
  # A game that is built apart would lack the flags of an instrumented library.
  if(NOT WILE_SANITIZE AND NOT WILE_COVERAGE AND CMAKE_CXX_COMPILER)
    add_test(NAME compile_cmake COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_cmake_helpers.py)
    set_tests_properties(compile_cmake PROPERTIES LABELS tools
      ENVIRONMENT "BUILD=${wilechart_BINARY_DIR};CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
  endif()
endif()
