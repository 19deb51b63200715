add_library(core_harness STATIC harness.c)
wile_configure(core_harness)
target_link_libraries(core_harness PUBLIC wile::wile PkgConfig::WILE_CMOCKA)

wile_test(core_variety variety.c LINK core_harness)
wile_test(core_expressions expressions.c LINK core_harness)
# A locale with a decimal comma, made here since few machines have one installed.
find_program(WILE_LOCALEDEF localedef)
if(WILE_LOCALEDEF AND NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/locales)
  execute_process(
    COMMAND ${WILE_LOCALEDEF} -c -f ${CMAKE_CURRENT_SOURCE_DIR}/comma.charmap
            -i ${CMAKE_CURRENT_SOURCE_DIR}/comma.locale ${CMAKE_CURRENT_BINARY_DIR}/locales/comma
    OUTPUT_QUIET ERROR_QUIET)
  set_tests_properties(core_expressions PROPERTIES
    ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR}/locales)
endif()
