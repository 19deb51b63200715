wile_library(live breaches.c census.c followers.c game_link.c hearing.c live.c loopback.c
             orders.c status.c)
if(WIN32)
  target_link_libraries(wile_live PRIVATE ws2_32)
endif()
