target_sources(wile_wile PRIVATE
  c_text.c
  compile.c
  emit_actions.c
  emit_code.c
  emit_expressions.c
  emit_leaves.c
  emit_moves.c
  emit_records.c
  emit_tables.c
  game_names.c
  switches.c
  table_writer.c)
