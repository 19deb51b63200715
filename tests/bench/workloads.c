#include "workloads.h"

#include "w1.h"
#include "w2.h"
#include "w3.h"
#include "w4.h"

#ifdef BENCH_MSM
#define MSM(impl) &(impl),
#else
#define MSM(impl)
#endif

#ifdef BENCH_COMPILED
#define COMPILED(impl) &(impl),
#else
#define COMPILED(impl)
#endif

/* clang-format off */
static const bench_impl *const w1[] = {&w1_switch, &w1_switch_grouped, MSM(w1_msm) &w1_wile_single, &w1_wile_batch, COMPILED(w1_compiled_single) COMPILED(w1_compiled_batch) NULL};
static const bench_impl *const w2a[] = {&w2a_switch, &w2a_wile, COMPILED(w2a_compiled) NULL};
static const bench_impl *const w2b[] = {&w2b_switch, MSM(w2b_msm) &w2b_wile, NULL};
static const bench_impl *const w3[] = {&w3_switch, &w3_wile_single, &w3_wile_batch, COMPILED(w3_compiled_single) COMPILED(w3_compiled_batch) NULL};
static const bench_impl *const w4[] = {&w4_switch, &w4_wile_single, &w4_wile_batch, COMPILED(w4_compiled_single) COMPILED(w4_compiled_batch) NULL};

#define W1 sizeof(w1_enemy), w1_spawn
#define W2 1000000, 0, 1000000, 10, 15, sizeof(w2_counts), NULL
#define W4 sizeof(w4_boss), w4_spawn, 0x490211815b67f773

const bench_workload bench_workloads[] = {
    {"w1-96",      96,      200, 1000, 1,  101, W1, 0x0cfe596e404178d0, w1},
    {"w1-1000",    1000,    200, 1000, 4,  15,  W1, 0x3230968ad76db942, w1},
    {"w1-100000",  100000,  200, 351,  15, 3,   W1, 0xfc081b4759cf2ac7, w1},
    {"w1-1000000", 1000000, 200, 219,  19, 1,   W1, 0xc23389b26bb09559, w1},
    {"w2a", W2, 0xd530ce7fba7f9468, w2a},
    {"w2b", W2, 0x2cc9242fb97bf5b9, w2b},
    {"w3-100000", 100000, 600, 900, 30, 1, sizeof(w3_soldier), w3_spawn, 0x8681bc9d21fe4174, w3},
    {"w4-1000",     1000, 600, 1800, 12, 5, W4, w4},
    {"w4-features", 1000, 600, 1800, 24, 1, W4, w4_features},
    {0}};
/* clang-format on */
