target_sources(wile_wile PRIVATE
  copies.c
  load.c
  load_cells.c
  load_events.c
  load_timers.c
  migrate.c
  save.c
  save_cells.c
  saved_reader.c
  survivors.c)
