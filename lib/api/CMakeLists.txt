target_sources(wile_wile PRIVATE
  agent.c
  create.c
  query.c
  request.c
  tick_many.c)
