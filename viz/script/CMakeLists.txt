# The script language of `wile run`, apart from the command so that tests can feed it from memory.
add_library(wile_script STATIC expect.c saves.c script.c show.c steps.c trace.c words.c)
wile_configure(wile_script)
target_include_directories(wile_script INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(wile_script PUBLIC wile_support PRIVATE PkgConfig::WILE_JANSSON)
