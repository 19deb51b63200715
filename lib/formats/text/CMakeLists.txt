add_library(wile_text STATIC
  characters.c
  chart_load.c
  grammar.c
  imports.c
  lay_out.c
  parse_actions.c
  parse_declarations.c
  parse_expression.c
  parse_statements.c
  parse_transition.c
  problems.c
  scan.c
  spell_chart.c
  spell_declarations.c
  spell_transition.c
  spell_words.c
  verdicts.c)
wile_configure(wile_text)
target_link_libraries(wile_text PUBLIC wile::wile PRIVATE wile_support)
