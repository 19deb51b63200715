target_sources(wile_wile PRIVATE
  load.c
  save.c
  saved_reader.c)
