# Linking this one proves that the writer needs no expat.
wile_test(scxml_writer test_writer.c every_feature.c LINK wile::scxml_writer)

if(TARGET wile::scxml)
  wile_test(scxml_reader test_reader.c every_feature.c LINK wile::scxml)
endif()
