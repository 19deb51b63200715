/* Reads a chart's file, through the game's function or from the disk. */
#include "formats/text/loading.h"
#include "host/file.h"

/* Stops taking bytes once they pass the limit, so that a reader can refuse them in its own words.
 */
static bool collect(void *contents, const void *bytes, size_t size)
{
    wile__text *text = contents;
    size_t room = (size_t)WILE_TEXT_MAX_SIZE + 1 - text->length;
    return wile__text_write(text, bytes, size < room ? size : room) && size < room;
}

wile_status wile__fetch(const wile_chart_load_options *options, const char *path,
                        wile__text *contents, wile_report *report)
{
    if (!options->read) {
        wile_status status = wile__file_read(path, WILE_TEXT_MAX_SIZE, contents, report);
        return status == WILE_ERROR_INVALID ? WILE_OK : status;
    }
    bool is_read = options->read(options->user, path, collect, contents);
    if (contents->failed)
        return wile__fail(report, WILE_ERROR_MEMORY, "%s: error: out of memory", path);
    if (!is_read && contents->length <= WILE_TEXT_MAX_SIZE)
        return wile__fail(report, WILE_ERROR_IO,
                          "%s: error: cannot read: the game's read function failed", path);
    return WILE_OK;
}
