/* Takes the place of with_graphviz.c in a command that is built without Graphviz. */
#include "job.h"

wile_status wile__write_picture(job *j)
{
    return wile__fail(j->reporter.report, WILE_ERROR_INVALID,
                      "error: this needs Graphviz, and wile was built without it; install Graphviz "
                      "and build wile again, or export as .mmd, as .puml or with --plain");
}
