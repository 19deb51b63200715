# Random charts, for any test that wants them.
add_library(random_chart STATIC random_agent.c random_chart.c random_expr.c random_outline.c)
wile_configure(random_chart)
target_include_directories(random_chart PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(random_chart PUBLIC wile::wile $<$<NOT:$<BOOL:${MSVC}>>:m>)
