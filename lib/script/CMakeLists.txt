# The grammar is shared with the test kit, and needs only libc.
target_sources(wile_support PRIVATE grammar/lexer.c grammar/meanings.c grammar/call_items.c grammar/stand_ins.c)

if(NOT WILE_JANSSON_FOUND)
  return()
endif()

# The runner of `wile run`, apart from the command so that tests can feed it from memory.
# A file uses only those that come before it here.
add_library(wile_script STATIC
  progress.c line_trace.c breaches.c transcript.c twin.c
  start_line.c input_lines.c tick_line.c set_line.c stand_in_lines.c expect_lines.c value_lines.c save_lines.c
  runner.c)
wile_configure(wile_script)
target_link_libraries(wile_script PUBLIC wile_support PRIVATE PkgConfig::WILE_JANSSON)
