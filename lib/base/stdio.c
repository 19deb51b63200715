#include <stdio.h>
#include <wile/base.h>

bool wile_write_stdio(void *user, const void *bytes, size_t size)
{
    return user && (!size || fwrite(bytes, 1, size, user) == size);
}
