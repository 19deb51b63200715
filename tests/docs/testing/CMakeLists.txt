# This test fails on purpose. The page that shows its output runs it.
add_executable(coward_test coward.c)
wile_configure(coward_test)
target_link_libraries(coward_test PRIVATE wile::testing PkgConfig::WILE_CMOCKA)
if(NOT MSVC)
  target_compile_options(coward_test PRIVATE -fmacro-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}/=)
endif()

add_executable(playtest playtest.c)
wile_configure(playtest)
target_link_libraries(playtest PRIVATE wile::wile)
