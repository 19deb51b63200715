# Only the header wile/cmocka.h knows cmocka, so a test links the version that it has.
wile_library(testing arguments.c failure.c given.c judging.c log.c stubs.c then.c trace_check.c
             value_checks.c when.c)
