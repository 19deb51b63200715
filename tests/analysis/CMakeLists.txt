# A shared core hides the solver, so its test compiles a copy.
set(expr evaluate.c narrow.c parse.c range.c solve.c)
list(TRANSFORM expr PREPEND ${wilechart_SOURCE_DIR}/lib/expr/)
wile_test(analysis_solver solver.c ${expr} LINK random_chart)

wile_test(analysis_lint lint.c support.c)
wile_test(analysis_composed_lint composed_lint.c support.c)
wile_test(analysis_coverage coverage.c support.c)
wile_test(analysis_random_lint random_lint.c support.c LINK random_chart)
if(TARGET wile_script)
  wile_test(analysis_paths paths.c support.c LINK random_chart wile_script wile::scxml)
endif()
