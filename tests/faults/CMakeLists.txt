# These need /dev/full, a limit on file size, and the linker's --wrap.
if(NOT TARGET wile::cli OR NOT Python3_FOUND OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_executable(wile_failing_malloc failing_malloc.c $<TARGET_OBJECTS:wile>)
wile_configure(wile_failing_malloc)
set_target_properties(wile_failing_malloc PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
get_target_property(libraries wile LINK_LIBRARIES)
target_link_libraries(wile_failing_malloc PRIVATE ${libraries} PkgConfig::WILE_JANSSON)
target_link_options(wile_failing_malloc PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

function(fault_test name class command)
  add_test(NAME faults_${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_faults.py ${class})
  set_tests_properties(faults_${name} PROPERTIES ENVIRONMENT
    "WILE=$<TARGET_FILE:${command}>;PYTHONPATH=${wilechart_SOURCE_DIR}/tests/cli")
endfunction()

fault_test(output Output wile)
# The wrapper misses a shared library's allocations, and gcov's cannot fail.
if(NOT BUILD_SHARED_LIBS AND NOT WILE_COVERAGE)
  fault_test(memory Memory wile_failing_malloc)
  # It starts the command some two thousand times, so it goes first rather than run on alone.
  set_tests_properties(faults_memory PROPERTIES COST 1000)
endif()
