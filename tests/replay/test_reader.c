/* The stored format: the golden recording, whole, cut and damaged. */
#include "game.h"
#include "host/file.h"
#include "ledger.h"
#include "record/cursor.h"
#include "record/record_reader.h"
#include "story.h"

#include <stdlib.h>

static wile__text golden;

static int load_golden(void **state)
{
    (void)state;
    return wile__file_read(TESTS_DIR "/golden/skirmish.wilerec", 1 << 20, &golden, NULL);
}

static int free_golden(void **state)
{
    (void)state;
    wile__text_free(&golden);
    return 0;
}

static void the_golden_recording_tells_its_story(void **state)
{
    (void)state;
    assert_story(
        &golden, 0, STORY_ALL,
        "attach = distance=30 hp=100 | start = +Alive +Patrol =/Alive/Patrol"
        " | tick 100ms hears(0)=0 [Alive>Dead false] [Patrol>Combat false] distance=9.5"
        " | tick 100ms hears(0)=1 [Alive>Dead false] [Patrol>Combat fires] distance=8.1"
        " -Patrol Patrol>Combat +Combat !shout +Chase"
        " | tick 100ms [Alive>Dead false] [Chase>Attack fires]"
        " [Combat>Patrol outranked Chase>Attack] distance=1.5 -Chase Chase>Attack +Attack"
        " | jump distance=1.25 =/Alive/Combat/Chase | tick 100ms -Chase Chase>Attack +Attack"
        " | sent hit damage=3 [Alive>Hurt false] dropped"
        " | sent hit damage=60 [Alive>Hurt fires] -Attack -Combat -Alive Alive>Hurt !bleed +Hurt"
        " | sent order [deferred Hurt] hp=40 deferred"
        " | tick 100ms [Hurt>(deep history) due 800ms]"
        " | tick 300ms [Hurt>(deep history) fires]"
        " -Hurt Hurt>(deep history) +Alive +Combat !shout +Attack | sent order dropped"
        " | tick 300ms [Alive>Dead false] [Attack>Chase fires]"
        " [Combat>Patrol outranked Attack>Chase] -Attack Attack>Chase +Chase"
        " | tick 100ms [Alive>Dead false] [Chase>Attack cools 1.4s] [Combat>Patrol false]"
        " | tick 600ms [Alive>Dead fires] [Chase>Attack outranked Alive>Dead]"
        " [Combat>Patrol outranked Alive>Dead] hp=0 -Chase -Combat -Alive Alive>Dead +Dead"
        " | tick 200ms");
    assert_story(
        &golden, 1, 0,
        "attach 100ms =/Alive/Patrol"
        " | sent alarm -Patrol Patrol>Combat +Combat !shout +Chase | tick 100ms | tick 100ms"
        " | tick 100ms -Chase -Combat Combat>Patrol +Patrol | tick 100ms"
        " | sent alarm -Patrol Patrol>Combat +Combat !shout +Chase | tick 300ms"
        " | tick 300ms -Chase -Combat Combat>Patrol +Patrol | tick 100ms | tick 600ms"
        " | tick 200ms | load =/Alive/Sleep +Sleep =/Alive/Sleep | tick 100ms"
        " | stop -Sleep -Alive");
}

/* The bytes may differ between platforms, since a chart's rows hold the offsets of fields. */
static void a_fresh_recording_tells_the_same_story(void **state)
{
    (void)state;
    wile__text bytes = {0};
    assert_int_equal(wile__file_read(TESTS_DIR "/golden/duel.wilerec", 1 << 20, &bytes, NULL),
                     WILE_OK);
    game *play = game_open(0);
    game_skirmish(play);
    game_duel(play);
    /* That file has each value in the step that first read it, and not in the one that set it. */
    story stored = story_read(bytes.bytes, bytes.length, STORY_VERDICTS);
    assert_int_equal(stored.agents, 3);
    for (int agent = 0; agent < stored.agents; agent++)
        assert_story(&play->recording, agent, STORY_VERDICTS, stored.told[agent].bytes);
    story_free(&stored);
    game_close(play);
    wile__text_free(&bytes);
}

static void the_golden_recording_of_a_composed_chart_tells_the_same_story(void **state)
{
    (void)state;
    wile__text bytes = {0};
    assert_int_equal(wile__file_read(TESTS_DIR "/golden/siege.wilerec", 1 << 20, &bytes, NULL),
                     WILE_OK);
    game *play = game_open(0);
    game_skirmish(play);
    game_siege(play);
    story stored = story_read(bytes.bytes, bytes.length, STORY_ALL);
    assert_int_equal(stored.agents, 3);
    for (int agent = 0; agent < stored.agents; agent++)
        assert_story(&play->recording, agent, STORY_ALL, stored.told[agent].bytes);
    story_free(&stored);
    game_close(play);
    wile__text_free(&bytes);
}

/* The first branch would be ready, were the choice judged before `bleed` ran. */
static void a_choice_is_judged_as_it_is_left(void **state)
{
    (void)state;
    game *play = game_open(0);
    game_duel(play);
    assert_story(
        &play->recording, 0, STORY_ALL,
        "attach =/Guard distance=30 hp=100 | sent hit damage=60 [Guard>Pick fires]"
        " [Guard>Guard false] [Guard>Guard undecided Guard>Pick] -Guard Guard>Pick !bleed +Pick"
        " hp=40 [Pick>Taunt false] [Pick>Slash fires 3:0.75] [Pick>Kick fires 1:0.25]"
        " [Pick>Guard no-merit] -Pick Pick>Kick +Kick");
    game_close(play);
}

/* From a block of its own, so that the sanitizers see any read past the end. */
static story read_copy(size_t size, size_t at, int flip)
{
    unsigned char *copy = malloc(size ? size : 1);
    assert_non_null(copy);
    memcpy(copy, golden.bytes, size);
    if (at < size)
        copy[at] ^= (unsigned char)flip;
    story told = story_read(copy, size, STORY_ALL);
    free(copy);
    return told;
}

static void assert_is_beginning(const story *part, const story *whole)
{
    for (int agent = 0; agent < part->agents; agent++)
        assert_memory_equal(part->told[agent].bytes, whole->told[agent].bytes,
                            part->told[agent].length);
}

static void a_recording_cut_at_any_byte_opens_up_to_its_last_whole_record(void **state)
{
    (void)state;
    story whole = read_copy(golden.length, 0, 0);
    size_t records = 0;
    for (size_t size = 0; size <= golden.length; size++) {
        story cut = read_copy(size, 0, 0);
        bool at_end_of_record = size > 9 && cut.whole_size == size;
        records += at_end_of_record;
        assert_int_equal(cut.records, records);
        /* The first record is the chart, and the second names an agent. */
        assert_int_equal(cut.status, records < 2 ? WILE_ERROR_INVALID : WILE_OK);
        if (records >= 2)
            assert_int_equal(!strstr(cut.report.text, "warning: the recording is cut short"),
                             at_end_of_record);
        assert_is_beginning(&cut, &whole);
        story_free(&cut);
    }
    assert_int_equal(records, whole.records);
    story_free(&whole);
}

static void damage_to_any_byte_is_noticed_and_what_came_before_is_kept(void **state)
{
    (void)state;
    story whole = read_copy(golden.length, 0, 0);
    for (size_t at = 0; at < golden.length; at++) {
        story damaged = read_copy(golden.length, at, 1 << at % 8);
        assert_string_not_equal(damaged.report.text, "");
        assert_true(damaged.whole_size <= at);
        assert_is_beginning(&damaged, &whole);
        story_free(&damaged);
    }
    story_free(&whole);
}

static void zeros_that_a_crash_left_at_the_end_are_not_records(void **state)
{
    (void)state;
    static char padded[16 << 10];
    memcpy(padded, golden.bytes, golden.length);
    story told = story_read(padded, sizeof padded, 0);
    assert_int_equal(told.status, WILE_OK);
    assert_int_equal(told.whole_size, golden.length);
    story_free(&told);
}

/* With the checksum mended, the damage reaches the code that makes sense of a record. */
static void nonsense_within_a_sound_record_is_read_or_refused(void **state)
{
    (void)state;
    static unsigned char copy[16 << 10];
    int refused = 0;
    const unsigned char *start = (const unsigned char *)golden.bytes;
    for (wile__cursor rest = {start + 9, start + golden.length, false}; wile__cursor_more(&rest);) {
        size_t size = (size_t)wile__cursor_whole(&rest);
        size_t body = (size_t)(wile__cursor_take(&rest, size + 2).at - start);
        for (size_t i = 0; i < size; i++) {
            memcpy(copy, start, golden.length);
            copy[body + i] ^= i % 3 ? 0x02 : 0xFF;
            uint32_t crc = wile__crc32(0, copy + body, size);
            copy[body + size] = (unsigned char)crc;
            copy[body + size + 1] = (unsigned char)(crc >> 8);
            story told = story_read(copy, golden.length, STORY_ALL);
            assert_true(told.status == WILE_OK || strstr(told.report.text, "game: error: "));
            refused += told.status < 0;
            story_free(&told);
        }
    }
    assert_true(refused > 0);
}

static void a_file_that_is_not_a_recording_is_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"", "the file is empty"},
                                           {"<scxml/>", "this is not a recording"},
                                           {"WILE", "ends within its header"},
                                           {"WILEREC\n\3", "a newer format"},
                                           {"WILEREC\r\n\1", "open its file with \"wb\""},
                                           {"WILEREC\n\1", "holds no agent"}};
    for (size_t i = 0; i < WILE_COUNT(cases); i++) {
        story told = story_read(cases[i][0], strlen(cases[i][0]), 0);
        assert_int_equal(told.status, WILE_ERROR_INVALID);
        assert_non_null(strstr(told.report.text, cases[i][1]));
        story_free(&told);
    }
}

static bool ignore_entry(void *user, const wile__recorded *entry)
{
    (void)user;
    (void)entry;
    return true;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    ledger blocks = {0};
    while (!blocks.refuse || ledger_has_refused(&blocks)) {
        blocks = (ledger){.refuse = blocks.refuse + 1};
        wile__recording recording = {.arena.allocator = ledger_allocator(&blocks)};
        wile_status status = wile__recording_read(&recording, "game", golden.bytes, golden.length,
                                                  ignore_entry, NULL, NULL);
        wile__recording_free(&recording);
        assert_int_equal(status, ledger_has_refused(&blocks) ? WILE_ERROR_MEMORY : WILE_OK);
        assert_int_equal(blocks.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_golden_recording_tells_its_story),
        cmocka_unit_test(the_golden_recording_of_a_composed_chart_tells_the_same_story),
        cmocka_unit_test(a_fresh_recording_tells_the_same_story),
        cmocka_unit_test(a_choice_is_judged_as_it_is_left),
        cmocka_unit_test(a_recording_cut_at_any_byte_opens_up_to_its_last_whole_record),
        cmocka_unit_test(damage_to_any_byte_is_noticed_and_what_came_before_is_kept),
        cmocka_unit_test(zeros_that_a_crash_left_at_the_end_are_not_records),
        cmocka_unit_test(nonsense_within_a_sound_record_is_read_or_refused),
        cmocka_unit_test(a_file_that_is_not_a_recording_is_refused_with_the_cause),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, load_golden, free_golden);
}
