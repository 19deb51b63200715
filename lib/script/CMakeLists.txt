if(NOT WILE_JANSSON_FOUND)
  return()
endif()

# The script language of `wile run`, apart from the command so that tests can feed it from memory.
add_library(wile_script STATIC expect_lines.c input_lines.c line_trace.c runner.c save_lines.c split.c
            transcript.c twin.c)
wile_configure(wile_script)
target_link_libraries(wile_script PUBLIC wile_support PRIVATE PkgConfig::WILE_JANSSON)
