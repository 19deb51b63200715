wile_library(scxml_writer format_version.c ids.c tags.c write.c write_actions.c write_declarations.c
             write_states.c write_transitions.c write_values.c written.c)
if(BUILD_SHARED_LIBS)
  # A shared core hides its own copy.
  target_sources(wile_scxml_writer PRIVATE ../../chart/names.c)
endif()

if(EXPAT_FOUND)
  wile_library(scxml element.c expat_setup.c other_languages.c read.c read_actions.c read_composition.c
               read_notes.c read_states.c read_values.c salvage.c schema.c source.c xml.c)
  target_link_libraries(wile_scxml PUBLIC wile::scxml_writer PRIVATE EXPAT::EXPAT)
endif()
