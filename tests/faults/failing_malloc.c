/* Linked into a twin of the command with --wrap. Allocation number FAIL_ALLOCATION fails, and the
 * file allocation-failed appears. Jansson's allocations count too, and Graphviz's do not. */
#include <errno.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool fails_now(void)
{
    static long count;
    const char *chosen = getenv("FAIL_ALLOCATION");
    if (!chosen || ++count != strtol(chosen, NULL, 10))
        return false;
    FILE *mark = fopen("allocation-failed", "w");
    if (!mark || fclose(mark) != 0)
        abort();
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    return fails_now() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return fails_now() ? NULL : __real_realloc(block, size);
}

__attribute__((constructor)) static void include_jansson(void)
{
    json_set_alloc_funcs(__wrap_malloc, free);
}
/* NOLINTEND(bugprone-reserved-identifier) */
