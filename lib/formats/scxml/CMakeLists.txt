wile_library(scxml_writer ids.c tags.c write.c)

if(EXPAT_FOUND)
  wile_library(scxml expat_setup.c read.c read_actions.c read_states.c read_values.c schema.c xml.c)
  target_link_libraries(wile_scxml PUBLIC wile::scxml_writer PRIVATE EXPAT::EXPAT)
endif()
