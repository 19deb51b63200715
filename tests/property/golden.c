/* What every platform and every later version must agree on. */
#include "trial.h"

#include "host/file.h"

#include <stdio.h>
#include <string.h>

/* Changes with the generator, the rules or the snapshot format, and never with the platform. */
#define GOLDEN_HASH 0x7797d34ea4771b01U

bool golden_hash_matches(void)
{
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        trial t;
        trial_open(&t, seed, RANDOM_EVERYTHING);
        hash = random_mix(hash, hash_of_a_run(&t));
        trial_close(&t);
    }
    printf("the hash is %08lx%08lx\n", (unsigned long)(hash >> 32),
           (unsigned long)(hash & 0xFFFFFFFFU));
    return hash == GOLDEN_HASH;
}

enum { HIT = 0, SEE = 3, LOSE = 1000 };

/* Once it is stunned, its snapshot holds every kind of record that a chart of 1.0 needs. */
static WILE_CHART(ogre,
    WILE_USE(random_bindings), WILE_VARIABLE("rage", "0.1"),
    WILE_PARALLEL("Alive",
        WILE_GO("Stunned", WILE_ON(LOSE), WILE_COOLDOWN(WILE_SECONDS(9)), WILE_SET("rage", "rage * 3"),
                WILE_SEND(SEE, WILE_SECONDS(2), "wake")),
        WILE_STAY(WILE_ON(HIT), WILE_SET("d", "_event.data.damage + _event.data.force + rage")),
        WILE_STATE("Legs", WILE_STATE("Walk", WILE_GO("Run", WILE_ON(SEE))), WILE_STATE("Run")),
        WILE_STATE("Arms")),
    WILE_STATE("Stunned", WILE_DEFER(HIT),
        WILE_GO("Alive", WILE_ON(SEE), WILE_AFTER_BETWEEN(WILE_MS(500), WILE_MS(900)), WILE_DEEP_HISTORY),
        WILE_STAY(WILE_EVERY(WILE_MS(700)), WILE_SET("i32", "i32 + 1")),
        WILE_GO("Alive", WILE_WHEN("rage > 0"), WILE_HELD(WILE_SECONDS(5)))));

static bool has_these_bytes(const wile_chart *chart, random_agent *agent, const wile__text *golden)
{
    unsigned char bytes[1024];
    size_t size = 0;
    wile_snapshot_save(&(wile_env){0}, chart, agent, bytes, sizeof bytes, &size);
    if (size && size == golden->length && memcmp(bytes, golden->bytes, size) == 0)
        return true;
    printf("saving gives other bytes, which are in actual.snapshot\n");
    wile__file_write("actual.snapshot", bytes, size, NULL);
    return false;
}

static bool saves_as(const wile_chart *chart, const wile__text *golden)
{
    random_agent agent = {0};
    wile_env env = {0};
    wile_start_with(&env, chart, &agent, &(wile_start_options){.seed = 2024});
    wile_send(&env, chart, &agent, SEE, NULL, 0);
    wile_send(&env, chart, &agent, LOSE, NULL, 0);
    wile_send(&env, chart, &agent, HIT, &(random_payload){-70000, 0.5F}, sizeof(random_payload));
    wile_tick(&env, chart, &agent, WILE_MS(100));
    return has_these_bytes(chart, &agent, golden);
}

static bool plays_on(const wile_chart *chart, const wile__text *golden)
{
    random_agent agent = {0};
    wile_env env = {0};
    return wile_snapshot_load(&env, chart, &agent, golden->bytes, golden->length, NULL) ==
               WILE_OK &&
           wile_tick(&env, chart, &agent, WILE_MS(1899)) == WILE_OK && agent.facts.i32 == 1 &&
           strcmp(wile_active_name(&env, chart, &agent), "Stunned") == 0 &&
           wile_tick(&env, chart, &agent, WILE_MS(1)) == WILE_OK &&
           strcmp(wile_active_name(&env, chart, &agent), "Run") == 0 &&
           agent.facts.d > -69999.201 && agent.facts.d < -69999.199 &&
           wile_send(&env, chart, &agent, LOSE, NULL, 0) == WILE_DROPPED;
}

static wile_status load_with_a_new_twin(const wile_chart *chart, const wile__text *golden)
{
    random_agent agent = {0};
    wile_builder *builder = wile_builder_create(chart, NULL);
    WILE_ADD(builder, "Stunned", WILE_STAY(WILE_EVERY(WILE_MS(50)), WILE_SET("i32", "0")));
    wile_chart *edited = wile_builder_build(builder, NULL);
    wile_status status =
        wile_snapshot_load(&(wile_env){0}, edited, &agent, golden->bytes, golden->length, NULL);
    wile_chart_destroy(edited);
    wile_builder_destroy(builder);
    return status;
}

/* Whether a file loads and plays on, and for the newest version whether it is what saving gives. */
static bool file_matches(const wile_chart *chart, const char *path, bool newest)
{
    wile_report report = {0};
    wile__text golden = {0};
    wile__file_read(path, 1 << 20, &golden, &report);
    printf("%s%s", report.text, *report.text ? "\n" : "");
    bool matches = (!newest || saves_as(chart, &golden)) && plays_on(chart, &golden);
    /* Version 1 cannot tell twins apart, and must say that it has guessed. */
    matches = matches && load_with_a_new_twin(chart, &golden) == (newest ? WILE_OK : WILE_ADAPTED);
    wile__text_free(&golden);
    return matches;
}

static WILE_PART(Fuse, "wait", WILE_PRIVATE_EVENT("bang"),
    WILE_ON_ENTER(WILE_SEND_NAME("bang", "wait", "fuse")), WILE_STAY(WILE_ON_NAME("bang"), WILE_SET("i32", "i32 + 1")));

enum { CALM, ANGRY };

/* Once it has fled, its snapshot holds all that a composed chart adds. */
static WILE_CHART(miner,
    WILE_USE(random_bindings), WILE_EXACT_TIME, WILE_CONSTANT("DIG", "3s"),
    WILE_ENUM("moods", CALM, ANGRY), WILE_VARIABLE("mood", "ANGRY"), WILE_ENUM_OF("mood", "moods"),
    WILE_STATE("Work", WILE_GO("Flee", WILE_ON(LOSE)),
        WILE_CHOICE("Pick", WILE_NO_REPEAT, WILE_GO("Mine"), WILE_GO("Haul")),
        WILE_STATE("Mine", WILE_STATE_VARIABLE("ore", "0"), WILE_ON_UPDATE(WILE_SET("ore", "ore + 1")),
            WILE_GO("Pick", WILE_AFTER("DIG"), WILE_SET("d", "10 * ore + mood")), WILE_GO("Haul", WILE_WHEN("elapsed > 9s"))),
        WILE_STATE("Haul")),
    WILE_PARALLEL("Flee", WILE_GO("Work", WILE_ON_OUTCOME("Failed"), WILE_RESUME),
        WILE_STATE("Run", WILE_STAY(WILE_AFTER(WILE_MS(100)), WILE_FINISH_AS("Failed")), WILE_MOUNT(Fuse, "2s")),
        WILE_STATE("Hide", WILE_FREEZE("mood == ANGRY"), WILE_STAY(WILE_ON(SEE), WILE_FINISH)),
        WILE_STATE("Look", WILE_ON_ENTER(WILE_FINISH), WILE_STAY(WILE_AFTER(WILE_MS(50)), WILE_WHEN("elapsed > 9s")))));

static bool miner_matches(const wile_chart *chart, const wile__text *golden)
{
    random_agent agent = {0};
    wile_env env = {0};
    wile_start(&env, chart, &agent);
    wile_tick(&env, chart, &agent, WILE_SECONDS(1));
    wile_send(&env, chart, &agent, LOSE, NULL, 0);
    wile_tick(&env, chart, &agent, WILE_MS(500));
    if (!has_these_bytes(chart, &agent, golden))
        return false;
    agent = (random_agent){0};
    return wile_snapshot_load(&env, chart, &agent, golden->bytes, golden->length, NULL) ==
               WILE_OK &&
           wile_tick(&env, chart, &agent, WILE_MS(1500)) == WILE_OK && agent.facts.i32 == 1 &&
           wile_send(&env, chart, &agent, SEE, NULL, 0) == WILE_OK &&
           wile_tick(&env, chart, &agent, WILE_SECONDS(2)) == WILE_OK && agent.facts.d == 11 &&
           strcmp(wile_active_name(&env, chart, &agent), "Haul") == 0;
}

static bool composed_file_matches(void)
{
    wile_report report = {0};
    wile__text golden = {0};
    wile_chart *chart = wile_chart_create(miner, NULL, &report);
    if (chart)
        wile__file_read(TESTS_DIR "/golden/miner.snapshot", 1 << 20, &golden, &report);
    printf("%s%s", report.text, *report.text ? "\n" : "");
    bool matches = chart && miner_matches(chart, &golden);
    wile__text_free(&golden);
    wile_chart_destroy(chart);
    return matches;
}

bool golden_snapshot_matches(void)
{
    wile_report report = {0};
    wile_chart *chart = wile_chart_create(ogre, NULL, &report);
    printf("%s%s", report.text, *report.text ? "\n" : "");
    bool matches = chart && file_matches(chart, TESTS_DIR "/golden/ogre.snapshot", false) &&
                   file_matches(chart, TESTS_DIR "/golden/ogre-2.snapshot", true) &&
                   composed_file_matches();
    wile_chart_destroy(chart);
    return matches;
}
