wile_library(scxml_writer ids.c tags.c write.c write_actions.c write_values.c)
if(BUILD_SHARED_LIBS)
  # A shared core hides its own copy.
  target_sources(wile_scxml_writer PRIVATE ../../chart/names.c)
endif()

if(EXPAT_FOUND)
  wile_library(scxml element.c expat_setup.c other_languages.c read.c read_actions.c read_notes.c
               read_states.c read_values.c salvage.c schema.c source.c xml.c)
  target_link_libraries(wile_scxml PUBLIC wile::scxml_writer PRIVATE EXPAT::EXPAT)
endif()
