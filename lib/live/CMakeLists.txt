wile_library(live census.c followers.c game_link.c live.c loopback.c orders.c status.c)
if(WIN32)
  target_link_libraries(wile_live PRIVATE ws2_32)
endif()
