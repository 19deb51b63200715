target_sources(wile_wile PRIVATE
  agent.c
  call.c
  compiled_calls.c
  create.c
  env.c
  finish_state.c
  planned_calls.c
  post.c
  query.c
  request.c
  tick_many.c)
