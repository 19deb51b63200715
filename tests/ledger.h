/* An allocator for tests. It counts, and can refuse one request. */
#ifndef LEDGER_H
#define LEDGER_H

#include <stdlib.h>
#include <wile/base.h>

typedef struct ledger {
    int refuse;   /* the request that fails, counting from 1; or 0 for none */
    int requests; /* so far, with the refused one */
    int live;     /* blocks that have not been released */
} ledger;

static inline void *ledger_allocate(void *user, size_t size)
{
    ledger *book = user;
    book->requests++;
    if (book->requests == book->refuse)
        return NULL;
    book->live++;
    return malloc(size);
}

static inline void ledger_release(void *user, void *block)
{
    ledger *book = user;
    book->live--;
    free(block);
}

static inline wile_allocator ledger_allocator(ledger *book)
{
    return (wile_allocator){ledger_allocate, ledger_release, book};
}

static inline bool ledger_has_refused(const ledger *book)
{
    return book->refuse > 0 && book->requests >= book->refuse;
}

#endif
