target_sources(wile_wile PRIVATE
  load.c
  load_events.c
  load_timers.c
  migrate.c
  save.c
  saved_reader.c
  survivors.c)
