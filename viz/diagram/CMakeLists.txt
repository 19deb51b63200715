wile_library(viz
  captions.c
  compare.c
  compose.c
  diff.c
  facets.c
  flow.c
  fold.c
  fonts.c
  graph.c
  listing.c
  markup.c
  mermaid.c
  numbering.c
  plain.c
  plantuml.c
  render.c
  scene.c
  skeleton.c
  theme.c
  titles.c
  viz.c)
target_link_libraries(wile_viz PRIVATE PkgConfig::WILE_GRAPHVIZ Threads::Threads)
# Graphviz's calls differ between versions, and not every version's header says which it is.
string(REGEX MATCH "^[0-9]+" graphviz_major "${WILE_GRAPHVIZ_libgvc_VERSION}")
target_compile_definitions(wile_viz PRIVATE WILE_GRAPHVIZ_MAJOR=${graphviz_major})
if(WILE_FONTCONFIG_FOUND)
  target_compile_definitions(wile_viz PRIVATE WILE_HAVE_FONTCONFIG)
  target_link_libraries(wile_viz PRIVATE PkgConfig::WILE_FONTCONFIG)
endif()
