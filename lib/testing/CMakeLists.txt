# Only the header wile/cmocka.h knows cmocka, so a test links the version that it has.
wile_library(testing arguments.c failure.c given.c log.c then.c when.c)
