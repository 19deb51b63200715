#include <wile/base.h>

#define SPELL(number) #number
#define DOTTED(major, minor, patch) SPELL(major) "." SPELL(minor) "." SPELL(patch)

const char *wile_version(void)
{
    return DOTTED(WILE_VERSION_MAJOR, WILE_VERSION_MINOR, WILE_VERSION_PATCH);
}
