target_sources(wile_wile PRIVATE
  evaluate.c
  narrow.c
  parse.c
  range.c
  solve.c
  token.c)
