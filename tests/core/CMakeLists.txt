add_library(core_harness STATIC harness.c)
wile_configure(core_harness)
target_link_libraries(core_harness PUBLIC wile::wile PkgConfig::WILE_CMOCKA)

wile_test(core_variety variety.c LINK core_harness)
