/* What the tests of lint, coverage and paths share. */
#ifndef INSPECT_SUPPORT_H
#define INSPECT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/text.h"
#include "ledger.h"

#include <wile/wile.h>

/* Fails the test on any error. */
wile_chart *make_chart(const wile_row *outline);
void assert_contains(const char *text, const char *part);

/* How many random charts to try: `usual`, unless WILE_TEST_SEEDS asks for a longer run. */
uint64_t seed_count(uint64_t usual);

#endif
