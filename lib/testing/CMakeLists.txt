# Only the header wile/cmocka.h knows cmocka, so a test links the version that it has.
wile_library(testing failure.c given.c log.c then.c when.c words.c)
