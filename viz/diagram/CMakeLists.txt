set(text_only
  diff/compare.c
  diff/declarations.c
  diff/diff.c
  diff/facets.c
  listing/listing.c
  listing/mermaid.c
  listing/plain.c
  listing/plantuml.c
  scene/captions.c
  scene/compose.c
  scene/flow.c
  scene/fold.c
  scene/declared.c
  scene/repeats.c
  scene/scene.c
  scene/theme.c
  scene/wrap.c
  viz.c)

# The command links wile_diagrams. Without Graphviz that has the diff and the listings, and there is
# no wile::viz, whose users expect pictures.
if(NOT WILE_GRAPHVIZ_FOUND OR NOT Threads_FOUND)
  add_library(wile_diagrams STATIC EXCLUDE_FROM_ALL ${text_only} without_graphviz.c)
  wile_configure(wile_diagrams)
  target_include_directories(wile_diagrams PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(wile_diagrams PUBLIC wile_support)
  return()
endif()

wile_library(viz ${text_only}
  graphviz/attributes.c
  graphviz/fonts.c
  graphviz/markup.c
  graphviz/numbering.c
  graphviz/placed.c
  graphviz/render.c
  graphviz/session.c
  graphviz/styles.c
  graphviz/turn_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.c
  layout/align.c
  layout/bands.c
  layout/figure.c
  layout/groups.c
  layout/layout.c
  layout/ranks.c
  layout/rows.c
  layout/settle.c
  layout/shapes.c
  layout/sizes.c
  lines/cheapest_way.c
  lines/curve.c
  lines/grid.c
  lines/router.c
  unplaced/graph.c
  unplaced/skeleton.c
  with_graphviz.c)
add_library(wile_diagrams ALIAS wile_viz)
target_include_directories(wile_viz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wile_viz PRIVATE PkgConfig::WILE_GRAPHVIZ Threads::Threads)
# Graphviz's calls differ between versions, and not every version's header says which it is.
string(REGEX MATCH "^[0-9]+" graphviz_major "${WILE_GRAPHVIZ_libgvc_VERSION}")
target_compile_definitions(wile_viz PRIVATE WILE_GRAPHVIZ_MAJOR=${graphviz_major})
if(WILE_FONTCONFIG_FOUND)
  target_compile_definitions(wile_viz PRIVATE WILE_HAVE_FONTCONFIG)
  target_link_libraries(wile_viz PRIVATE PkgConfig::WILE_FONTCONFIG)
endif()
