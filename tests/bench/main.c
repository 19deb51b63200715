/* wile-bench: runs each workload's implementations in interleaved rounds, and reports the median.
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the standard's own switch for clock_gettime */

#include "workloads.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const uint32_t first_seed = 2463534242U;

typedef struct contender {
    const bench_impl *impl;
    bench_world world;
    double *samples; /* nanoseconds for each agent and frame, or for each event */
    size_t sample_count;
    uint64_t checksum;
    bool wrong;
} contender;

static void *zeroed(size_t count, size_t size)
{
    size_t bytes = (count * size + 63) / 64 * 64;
    void *block = aligned_alloc(64, bytes);
    if (!block) {
        fputs("wile-bench: out of memory\n", stderr);
        exit(2);
    }
    return memset(block, 0, bytes);
}

/* Processor time, so that other programs on the machine count for less. */
static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static size_t agent_count(const bench_workload *workload)
{
    return workload->spawn ? workload->count : 1;
}

static void begin_pass(const bench_workload *workload, contender *it, const unsigned char *events)
{
    uint32_t seed = first_seed;
    it->world = (bench_world){zeroed(agent_count(workload), it->impl->stride), workload->count,
                              NULL, events, workload->checksum};
    for (size_t i = 0; workload->spawn && i < workload->count; i++)
        workload->spawn((char *)it->world.agents + i * it->impl->stride, &seed);
    it->impl->start(&it->world);
    it->impl->run(&it->world, 0, workload->untimed);
}

static void time_round(const bench_workload *workload, contender *it, size_t round)
{
    size_t timed = workload->length - workload->untimed;
    size_t from = workload->untimed + timed * round / workload->rounds;
    size_t to = workload->untimed + timed * (round + 1) / workload->rounds;
    double start = now();
    it->impl->run(&it->world, from, to);
    it->samples[it->sample_count++] =
        (now() - start) / (double)((to - from) * agent_count(workload));
}

static void end_pass(const bench_workload *workload, contender *it)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < agent_count(workload); i++) {
        for (size_t at = 0; at < workload->data_size; at += 4) {
            uint32_t word = 0;
            memcpy(&word, (char *)it->world.agents + i * it->impl->stride + at, sizeof word);
            hash = (hash ^ word) * 0x100000001b3U;
        }
    }
    it->checksum = it->wrong ? it->checksum : hash;
    it->wrong |= hash != it->world.checksum;
    if (it->impl->stop)
        it->impl->stop(&it->world);
    free(it->world.agents);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(const contender *it)
{
    qsort(it->samples, it->sample_count, sizeof(double), compare_doubles);
    return it->samples[it->sample_count / 2];
}

static void print_row(const bench_workload *workload, const contender *it, double baseline,
                      bool json)
{
    double ns = median(it);
    if (json)
        printf("{\"workload\":\"%s\",\"impl\":\"%s\",\"ns\":%.2f,\"checksum\":\"%016" PRIx64
               "\"}\n",
               workload->name, it->impl->name, ns, it->checksum);
    else
        printf("%-11s %-15s %7.2f %7.2f  %016" PRIx64 "\n", workload->name, it->impl->name, ns,
               ns / baseline, it->checksum);
    fflush(stdout);
    if (it->wrong)
        fprintf(stderr, "wile-bench: %s ended %s on a wrong checksum; expected %016" PRIx64 "\n",
                it->impl->name, workload->name, it->world.checksum);
}

static bool run_workload(const bench_workload *workload, size_t passes, bool json)
{
    contender all[MAX_IMPLS];
    size_t count = 0;
    for (; count < MAX_IMPLS && workload->impls[count]; count++)
        all[count] = (contender){.impl = workload->impls[count],
                                 .samples = zeroed(passes * workload->rounds, sizeof(double))};
    unsigned char *events = zeroed(workload->count, 1);
    uint32_t seed = first_seed;
    for (size_t i = 0; i < workload->count; i++)
        events[i] = (unsigned char)(xorshift(&seed) >> 29);
    for (size_t pass = 0; pass < passes; pass++) {
        for (size_t i = 0; i < count; i++)
            begin_pass(workload, &all[i], events);
        for (size_t round = 0; round < workload->rounds; round++)
            for (size_t i = 0; i < count; i++)
                time_round(workload, &all[(i + round + pass) % count], round);
        for (size_t i = 0; i < count; i++)
            end_pass(workload, &all[i]);
    }
    bool right = true;
    double baseline = count ? median(&all[0]) : 0;
    for (size_t i = 0; i < count; i++) {
        print_row(workload, &all[i], baseline, json);
        right &= !all[i].wrong;
        free(all[i].samples);
    }
    free(events);
    return right;
}

static int usage(FILE *to, int status)
{
    fputs("usage: wile-bench [--json] [--once] [WORKLOAD...]\n"
          "  --json  a line of JSON for each row, in place of the table\n"
          "  --once  one pass of each workload, to check the checksums\n"
          "workloads:",
          to);
    for (const bench_workload *workload = bench_workloads; workload->name; workload++)
        fprintf(to, " %s", workload->name);
    fputs("\n", to);
    return status;
}

static const bench_workload *find_workload(const char *name)
{
    for (const bench_workload *workload = bench_workloads; workload->name; workload++)
        if (strcmp(workload->name, name) == 0)
            return workload;
    return NULL;
}

int main(int argc, char **argv)
{
    static const struct option flags[] = {{"json", no_argument, NULL, 'j'},
                                          {"once", no_argument, NULL, 'o'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    bool json = false;
    bool once = false;
    for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        if (flag != 'j' && flag != 'o')
            return flag == 'h' ? usage(stdout, 0) : usage(stderr, 2);
        *(flag == 'j' ? &json : &once) = true;
    }
    for (int i = optind; i < argc; i++) {
        if (!find_workload(argv[i])) {
            fprintf(stderr, "wile-bench: no workload named %s\n", argv[i]);
            return usage(stderr, 2);
        }
    }
    if (!json)
        printf("%-11s %-15s %7s %7s  %s\n", "workload", "impl", "ns", "ratio", "checksum");
    bool right = true;
    for (const bench_workload *workload = bench_workloads; workload->name; workload++) {
        bool wanted = optind == argc;
        for (int i = optind; i < argc; i++)
            wanted |= find_workload(argv[i]) == workload;
        if (wanted)
            right &= run_workload(workload, once ? 1 : workload->passes, json);
    }
    return right ? 0 : 1;
}
