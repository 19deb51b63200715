/* The input is a recording. Each entry must refer to what its chart has, and its charts are played.
 */
#include "fuzz.h"

#include "record/cursor.h"
#include "record/record_reader.h"

#include <stdlib.h>

static void repair_checksums(uint8_t *bytes, size_t size)
{
    wile__cursor rest = {.at = bytes, .end = bytes + size};
    (void)wile__cursor_take(&rest, WILE_RECORD_SIGNATURE_SIZE + 1);
    while (!rest.bad) {
        wile__cursor body = wile__cursor_take(&rest, wile__cursor_whole(&rest));
        uint8_t *check = bytes + (rest.at - bytes);
        (void)wile__cursor_take(&rest, WILE_RECORD_CHECK_SIZE);
        uint32_t crc = rest.bad ? 0 : wile__crc32(0, body.at, (size_t)(body.end - body.at));
        for (int i = 0; i < WILE_RECORD_CHECK_SIZE && !rest.bad; i++)
            check[i] = (uint8_t)(crc >> (8 * i));
    }
}

static bool is_in_range(const wile__recorded *entry)
{
    switch (entry->kind) {
    case WILE_ENTRY_EVENT:
        return entry->index == -1 || wile_view_event(entry->chart, entry->index);
    case WILE_ENTRY_VERDICT:
        return entry->index == -1 || wile_view_transition(entry->chart, entry->index);
    case WILE_ENTRY_ANSWER:
        return wile_view_predicate(entry->chart, entry->index);
    case WILE_ENTRY_VALUE:
        return wile_view_variable(entry->chart, entry->index);
    case WILE_ENTRY_STATE:
    case WILE_ENTRY_EXIT:
    case WILE_ENTRY_ENTER:
        return wile_view_state(entry->chart, entry->index);
    case WILE_ENTRY_TRANSITION:
        return wile_view_transition(entry->chart, entry->index);
    case WILE_ENTRY_ACTION:
    case WILE_ENTRY_LOG:
        return wile_view_action(entry->chart, entry->index);
    default:
        return true;
    }
}

static bool check_entry(void *user, const wile__recorded *entry)
{
    REQUIRE(entry->chart && entry->agent >= 0 && is_in_range(entry));
    /* Reads the text, for ASan to see. */
    uint32_t *hash = user;
    *hash = wile__crc32(*hash, entry->text, entry->length);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = fuzz_copy(data, size);
    repair_checksums(bytes, size);
    wile__recording recording = {0};
    wile_report report;
    uint32_t hash = 0;
    if (wile__recording_read(&recording, "fuzz.wilerec", bytes, size, check_entry, &hash, &report) <
        0)
        REQUIRE(strstr(report.text, "error: "));
    REQUIRE(recording.whole_size <= size);
    for (int i = 0; i < recording.chart_count; i++) {
        /* The others describe a struct of some game's, which is not here. */
        if (wile_view_chart(recording.charts[i])->agent_size == 0)
            fuzz_start_and_play(recording.charts[i]);
    }
    wile__recording_free(&recording);
    free(bytes);
    return 0;
}
