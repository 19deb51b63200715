if(NOT WILE_JANSSON_FOUND)
  return()
endif()

# The script language of `wile run`, apart from the command so that tests can feed it from memory.
add_library(wile_script STATIC drive.c expect.c saves.c script.c show.c split.c trace.c twin.c)
wile_configure(wile_script)
target_link_libraries(wile_script PUBLIC wile_support PRIVATE PkgConfig::WILE_JANSSON)
