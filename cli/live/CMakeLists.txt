if(NOT WILE_CIVETWEB_FOUND)
  return()
endif()

# The sources of `wile live`, apart from its server so that tests can send them messages.
add_library(wile_live_sources STATIC
  ${wilechart_SOURCE_DIR}/lib/live/loopback.c
  attach.c
  feed.c
  inputs.c
  session.c
  simulation.c
  source.c
  table.c
  watch.c)
wile_configure(wile_live_sources)
if(BUILD_SHARED_LIBS)
  # A shared wile::text hides its parser, which the table of transitions needs.
  set(parser characters.c grammar.c parse_actions.c parse_declarations.c parse_expression.c
             parse_statements.c parse_transition.c problems.c scan.c)
  list(TRANSFORM parser PREPEND ${wilechart_SOURCE_DIR}/lib/formats/text/)
  target_sources(wile_live_sources PRIVATE ${parser})
endif()
target_include_directories(wile_live_sources INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(wile_live_sources
  PUBLIC wile_support PkgConfig::WILE_JANSSON
  PRIVATE wile::scxml wile_text wile_page wile_script)

target_sources(wile PRIVATE ../live_command.c server.c)
target_compile_definitions(wile PRIVATE WILE_HAS_LIVE)
target_include_directories(wile SYSTEM PRIVATE ${WILE_CIVETWEB_INCLUDE})
target_link_libraries(wile PRIVATE wile_live_sources ${WILE_CIVETWEB} Threads::Threads)
