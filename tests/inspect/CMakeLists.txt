# A shared core hides the solver, so its test compiles a copy.
set(expr evaluate.c narrow.c parse.c range.c solve.c)
list(TRANSFORM expr PREPEND ${wilechart_SOURCE_DIR}/lib/expr/)
wile_test(inspect_solver solver.c ${expr} LINK random_chart)

wile_test(inspect_lint lint.c support.c)
wile_test(inspect_coverage coverage.c support.c)
wile_test(inspect_random_lint random_lint.c support.c LINK random_chart)
if(TARGET wile_script)
  wile_test(inspect_paths paths.c support.c LINK random_chart wile_script wile::scxml)
endif()
