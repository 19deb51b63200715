/* The input is a snapshot for enemy.scxml. One that loads is played; one that does not must leave
 * the brain as it was. */
#include "fuzz.h"

#include "base/map.h"
#include "snapshot/snapshot_format.h"

#include <stdlib.h>
#include <string.h>

static void put_32(uint8_t *at, size_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (8 * i));
}

static void repair_size_and_checksum(uint8_t *snapshot, size_t size)
{
    if (size < WILE_SNAPSHOT_HEADER + WILE_SNAPSHOT_TRAILER)
        return;
    size_t covered = size - WILE_SNAPSHOT_TRAILER;
    put_32(snapshot + WILE_SNAPSHOT_HEADER - 4, size);
    put_32(snapshot + covered, wile__crc32(0, snapshot, covered));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const wile_chart *chart = fuzz_enemy();
    size_t brain_size = wile_view_chart(chart)->brain_size;
    wile_env env = fuzz_env();
    void *brain = fuzz_copy(NULL, brain_size);
    REQUIRE(wile_start(&env, chart, brain) == WILE_OK);
    void *before = fuzz_copy(brain, brain_size);
    uint8_t *snapshot = fuzz_copy(data, size);
    repair_size_and_checksum(snapshot, size);

    wile_report changes;
    wile_status status = wile_snapshot_load(&env, chart, brain, snapshot, size, &changes);
    if (status == WILE_ERROR_INVALID)
        REQUIRE(env.error.text[0] && memcmp(brain, before, brain_size) == 0);
    else
        fuzz_play(chart, brain);
    free(snapshot);
    free(before);
    free(brain);
    return 0;
}
