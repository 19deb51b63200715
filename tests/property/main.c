/* Usage: test_property [PROPERTY [CHARTS [FIRST_SEED]]]
 * Without CHARTS, the variable WILE_PROPERTY_SCALE multiplies each property's usual number. This is
 * a plain program, so that it also runs where there is no cmocka. */
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAMED(function) #function, function

static const struct {
    const char *name;
    void (*test)(trial *t);
    long charts;
    unsigned allowed; /* see random_chart.h */
} properties[] = {
    {NAMED(engine_equals_reference), 300, RANDOM_COMPOSED | RANDOM_WORLD},
    {NAMED(tuned_path_equals_plain_path), 300, RANDOM_COMPOSED | RANDOM_WORLD},
    {NAMED(crowd_equals_single_ticks), 100, RANDOM_COMPOSED | RANDOM_WORLD},
    {NAMED(why_predicts_the_next_microstep), 200, RANDOM_COMPOSED},
    {NAMED(loaded_snapshot_continues_identically), 150, RANDOM_COMPOSED},
    {NAMED(migration_to_any_chart_is_legal), 150, RANDOM_COMPOSED},
    {NAMED(altered_snapshot_is_refused_or_legal), 100, RANDOM_COMPOSED},
    {NAMED(timers_follow_their_transitions), 1000, RANDOM_EVERYTHING},
    {NAMED(edits_change_nothing_in_silence), 200, RANDOM_COMPOSED},
#ifdef HAVE_SCXML
    {NAMED(file_round_trip_changes_nothing), 150, RANDOM_COMPOSED},
#endif
    {NAMED(timers_alone_ignore_the_frame_rate), 300, TIMERS_ALONE},
    {NAMED(invariants_survive_a_soak), 10, RANDOM_COMPOSED | RANDOM_WORLD},
};

static const struct {
    const char *name;
    bool (*holds)(void);
} goldens[] = {{NAMED(golden_hash_matches)}, {NAMED(golden_snapshot_matches)}};

static void run(size_t property, long charts, long first)
{
    double calls = 0;
    for (long seed = first; seed < first + charts; seed++) {
        trial t;
        random_world = (random_facts){0};
        trial_open(&t, (uint64_t)seed, properties[property].allowed);
        properties[property].test(&t);
        calls += (double)t.calls;
        trial_close(&t);
    }
    printf("%s: %ld charts, %.0f calls\n", properties[property].name, charts, calls);
}

int main(int argc, char **argv)
{
    const char *scale = getenv("WILE_PROPERTY_SCALE");
    long factor = scale ? strtol(scale, NULL, 10) : 1;
    bool ran = false;
    for (size_t i = 0; i < WILE_COUNT(properties); i++) {
        long charts = argc > 2 ? strtol(argv[2], NULL, 10) : factor * properties[i].charts;
        if (charts > 0 && (argc < 2 || strcmp(argv[1], properties[i].name) == 0)) {
            run(i, charts, argc > 3 ? strtol(argv[3], NULL, 10) : 0);
            ran = true;
        }
    }
    for (size_t i = 0; i < WILE_COUNT(goldens); i++) {
        if (argc > 1 && strcmp(argv[1], goldens[i].name) != 0)
            continue;
        ran = goldens[i].holds();
        printf("%s: %s\n", goldens[i].name, ran ? "yes" : "no");
        if (!ran)
            return EXIT_FAILURE;
    }
    if (!ran)
        printf("nothing ran: check the property's name and the number of charts\n");
    return ran ? EXIT_SUCCESS : EXIT_FAILURE;
}
