target_sources(wile_wile PRIVATE
  map.c
  memory.c
  number.c
  report.c
  stdio.c
  text.c
  time.c
  version.c)
