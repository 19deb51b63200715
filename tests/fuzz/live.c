/* The input is messages to the simulation of `wile live`, one on each line. Each gets a JSON object
 * for an answer, and no edit leaves a chart that has errors or has lost its comment. */
#define _XOPEN_SOURCE 700 /* NOLINT: the standard's own switch for mkdtemp */

#include "fuzz.h"

#include "host/file.h"
#include "live/simulation.h"
#include "live/watch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char chart[] = "const SIGHT = 10\n"
                            "field distance: float = 30\n"
                            "state Patrol {\n"
                            "  update walk; on done Failed -> Chase\n"
                            "  when distance < SIGHT && sees() held 1s -> Chase # spotted\n"
                            "}\n"
                            "state Chase { on hit when event.damage > 1 priority 2 -> Patrol }\n";

static void check_answer(const live_source *source, const uint8_t *message, size_t size)
{
    wile__text reply = {0};
    char *bytes = fuzz_copy(message, size);
    live_answer(source, bytes, size, &reply);
    json_t *answer = json_loads(wile__text_string(&reply), 0, NULL);
    REQUIRE(!reply.failed && json_is_object(answer));
    json_decref(answer);
    free(bytes);
    wile__text_free(&reply);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char folder[] = "/tmp/wile-fuzz-XXXXXX";
    REQUIRE(mkdtemp(folder));
    char path[64];
    wile__text text = wile__text_fixed(path, sizeof path);
    wile__text_printf(&text, "%s/chart.wile", folder);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fputs(chart, file) >= 0 && fclose(file) == 0);

    live_source source;
    REQUIRE(live_simulation_open(&source, path, wile_chart_load, 0));
    for (size_t at = 0; at < size;) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        size_t length = end ? (size_t)(end - data) - at : size - at;
        check_answer(&source, data + at, length);
        at += length + 1;
    }
    live_simulation_close(&source);

    live_watch watch;
    REQUIRE(live_watch_load(&watch, path, wile_chart_load, NULL) && watch.chart);
    REQUIRE(strstr(wile__text_string(&watch.files[0].contents), " # spotted\n"));
    live_watch_free(&watch);
    REQUIRE(unlink(path) == 0 && rmdir(folder) == 0);
    return 0;
}
