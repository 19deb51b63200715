/* The entry points of one compiled chart. Each generated file includes this once, after defining
 * WILE_OWN(name), which makes a name its own, and these:
 *
 *     shape, leaves, scratch_size, state_count     facts about the chart
 *     chart_of                                     the chart, as a constant if it is one
 *     read_freezes, sample_holds, think, update    the phases of a tick that fires nothing
 *     column_of, pick, take                        from an event to a move, and making it
 *
 * Setting up a step costs as much as the rest of a simple tick. But if the callbacks are inlined
 * and raise nothing, the compiler can drop the whole step, provided that its address goes nowhere.
 * So a step here is linked from the wile_env only while a callback runs, and a tick that needs the
 * library goes on with another step. It can, since a step holds nothing until a callback interrupts
 * it. */

#define WILE_SHAPE WILE_OWN(shape)

/* The call's first microstep. Returns false if the engine must take it. */
WILE_INLINE bool WILE_OWN(take_first)(wile__step *step, int move)
{
    step->progress.moved = true;
    step->progress.microsteps = 1;
    return WILE_OWN(take)(step, move);
}

/* Runs a tick as far as the code can, with `dt` still to pass. Returns the move that the leaf in
 * *slot has picked, or what stands in place of one. */
WILE_INLINE int WILE_OWN(run_tick)(wile__step *step, wile_time dt, bool may_move, int *slot)
{
    const wile__leaves all = {WILE_OWN(leaves), sizeof(wile__leaf), WILE_OWN(state_count)};
    const wile__clocks clocks = WILE_SHAPE.clocks;
    unsigned char *brain = step->brain;
    unsigned traits =
        WILE_SHAPE.needs_survey ? wile__survey(all, clocks, WILE_SHAPE.slots, brain, dt, NULL) : 0;
    if (WILE_RARELY(traits & WILE_PLAN_UNFIT))
        return WILE_UNFIT;
    if (WILE_OWN(read_freezes)(step) ||
        (clocks.deadlines && WILE_RARELY(traits & WILE_PLAN_NEAR_DEADLINE) &&
         wile__code_reaches_deadline(step->call.chart, brain, dt)) ||
        !wile__pass_quiet_time(clocks, brain, dt))
        return dt == step->call.dt ? WILE_TIME_DUE : WILE_TIME_PASSED;
    WILE_OWN(sample_holds)(step);
    int move = WILE_OWN(think)(step, traits, slot);
    if (!WILE_FOR_SPEED || !WILE_SHAPE.moves_in_line || !may_move || !WILE_RARELY(move >= 0))
        return move;
    WILE_OWN(take_first)(step, move);
    if (WILE_RARELY(step->call.interrupted_))
        return WILE_NO_MOVE;
    WILE_OWN(update)(step);
    return WILE_UPDATED;
}

/* NULL if the call cannot go directly. */
WILE_INLINE unsigned char *WILE_OWN(direct_brain)(const wile_env *env, const wile_chart *chart,
                                                  const void *agent)
{
    bool may = WILE_SHAPE.is_direct && wile__is_idle(env) &&
               (!WILE_SHAPE.needs_world || !WILE_RARELY(!env->world));
    return may ? wile__brain_of(env, chart, agent) : NULL;
}

/* ---- One agent ---- */

/* After a deadline, the rest of the tick is mostly of the usual sort. So the library only passes
 * the time, and the code has a second try. Returns whether it should. */
WILE_INLINE bool WILE_OWN(has_second_try)(wile__step *step, int *move)
{
    if (!WILE_SHAPE.resumes_after_deadline || *move != WILE_TIME_DUE || !step->call.dt ||
        step->call.interrupted_)
        return false;
    *move = wile__code_pass_time(step);
    return *move == WILE_NO_MOVE;
}

/* `left` of dt is still to pass. The arguments start as those of the direct call, which then only
 * jumps. */
static wile_status WILE_OWN(tick_for)(wile_env *env, void *agent, wile_time dt, wile_time left,
                                      const wile_chart *given);

static WILE_NOINLINE wile_status WILE_OWN(tick_from)(wile_env *env, const wile_chart *chart,
                                                     void *agent, wile_time dt, int slot, int move)
{
    if (move == WILE_UNFIT)
        return wile__code_tick(env, chart, agent, dt);
    _Alignas(16) unsigned char scratch[WILE_OWN(scratch_size)];
    wile__step step;
    wile__begin_tick(&step, env, chart, agent, wile__brain_of(env, chart, agent), scratch, dt);
    if (WILE_OWN(has_second_try)(&step, &move))
        return WILE_OWN(tick_for)(env, agent, dt, 0, chart);
    wile__code_finish_tick(&step, slot, move);
    env->step_ = NULL;
    return wile__code_end(env, step.progress.status);
}

static wile_status WILE_OWN(tick_for)(wile_env *env, void *agent, wile_time dt, wile_time left,
                                      const wile_chart *given)
{
    const wile_chart *chart = WILE_OWN(chart_of)(given);
    bool is_second_try = WILE_SHAPE.resumes_after_deadline && left != dt;
    unsigned char *brain = is_second_try ? wile__brain_of(env, chart, agent)
                                         : WILE_OWN(direct_brain)(env, chart, agent);
    if (WILE_RARELY(!brain) || WILE_RARELY((uint64_t)dt > WILE_TIME_MAX))
        return wile__code_tick(env, chart, agent, dt);
    wile_status status = WILE_OK;
    int slot = 0;
    int move = WILE_NO_MOVE;
    {
        _Alignas(16) unsigned char scratch[WILE_OWN(scratch_size)];
        wile__step step;
        wile__begin_tick(&step, env, chart, agent, brain, scratch, dt);
        env->step_ = NULL;
        move =
            WILE_OWN(run_tick)(&step, WILE_SHAPE.resumes_after_deadline ? left : dt, true, &slot);
        if (WILE_RARELY(step.call.interrupted_)) {
            wile__code_finish_tick(&step, slot, move);
            status = step.progress.status;
            move = WILE_UPDATED;
        }
        env->step_ = NULL;
    }
    if (WILE_RARELY(move != WILE_UPDATED))
        return WILE_OWN(tick_from)(env, chart, agent, dt, slot, move);
    return wile__code_end(env, status);
}

static wile_status WILE_OWN(tick)(wile_env *env, const wile_chart *chart, void *agent, wile_time dt)
{
    return WILE_OWN(tick_for)(env, agent, dt, dt, chart);
}

/* Returns false, having done nothing, if only the engine can pick. */
WILE_INLINE bool WILE_OWN(react)(wile__step *step, int column, wile_status *outcome)
{
    int move = WILE_OWN(pick)(step, wile__slot(step->brain, 0), column);
    if (WILE_RARELY(move == WILE_ENGINE_MOVE))
        return false;
    *outcome = move == WILE_NO_MOVE ? WILE_DROPPED : WILE_OK;
    if (move != WILE_NO_MOVE && !WILE_OWN(take_first)(step, move) && WILE_SHAPE.lacks_routes)
        wile__engine_take(step, move);
    if (WILE_SHAPE.settles || WILE_RARELY(step->call.interrupted_)) {
        wile__code_complete(step);
        *outcome = step->progress.status ? step->progress.status : *outcome;
    }
    return true;
}

/* With one region, the switch that picks and the one that takes are inlined here and become one. */
static wile_status WILE_OWN(send)(wile_env *env, const wile_chart *given, void *agent, int event,
                                  const void *payload, size_t size)
{
    const wile_chart *chart = WILE_OWN(chart_of)(given);
    unsigned char *brain =
        WILE_FOR_SPEED && WILE_SHAPE.slots == 1 ? WILE_OWN(direct_brain)(env, chart, agent) : NULL;
    int column = WILE_OWN(column_of)(event, size);
    bool has_reacted = false;
    wile_status outcome = WILE_OK;
    if (!WILE_RARELY(!brain) && !WILE_RARELY(column == WILE_ENGINE_COLUMN) &&
        !WILE_RARELY(size && !payload) &&
        !WILE_RARELY(wile__slot(brain, 0) >= WILE_OWN(state_count))) {
        _Alignas(16) unsigned char scratch[WILE_OWN(scratch_size)];
        wile__step step;
        wile__begin_by_runner(&step, env, chart, agent, brain, scratch);
        step.call.event = event;
        step.call.payload = size ? payload : NULL;
        env->step_ = NULL;
        has_reacted = WILE_OWN(react)(&step, column, &outcome);
        env->step_ = NULL;
    }
    if (WILE_RARELY(!has_reacted))
        return wile__code_send(env, chart, agent, event, payload, size);
    return wile__code_end(env, outcome);
}

static int WILE_OWN(pick_apart)(wile__step *step, int leaf, int column)
{
    return WILE_OWN(pick)(step, leaf, column);
}

static bool WILE_OWN(take_apart)(wile__step *step, int move)
{
    return WILE_OWN(take)(step, move);
}

static void WILE_OWN(update_apart)(wile__step *step)
{
    WILE_OWN(update)(step);
}

/* ---- A crowd ---- */

/* A member's whole tick. `spare` is the step for when it needs the library, and has the dt. */
WILE_INLINE wile_status WILE_OWN(tick_member)(wile__step *spare, const wile__turn *turn,
                                              void *agent, wile_status so_far)
{
    const wile_chart *chart = WILE_OWN(chart_of)(spare->call.chart);
    unsigned char *brain = wile__brain_of(turn->env, chart, agent);
    int slot = 0;
    int move = WILE_UNFIT;
    for (wile_time left = turn->dt;; left = 0) {
        if (!WILE_RARELY(!brain)) {
            wile__step step;
            wile__begin_tick(&step, turn->env, chart, agent, brain, spare->scratch, turn->dt);
            step.room = spare->room;
            turn->env->step_ = turn->outer;
            move = WILE_OWN(run_tick)(&step, left, turn->may_move, &slot);
            turn->env->step_ = turn->outer;
            if (WILE_RARELY(step.call.interrupted_)) {
                spare->call.interrupted_ = 1;
                spare->progress = step.progress;
            } else if (!WILE_RARELY(move != WILE_UPDATED)) {
                return so_far;
            }
        }
        spare->call.agent = agent;
        spare->brain = brain;
        if (!WILE_OWN(has_second_try)(spare, &move))
            return wile__code_finish_turn(spare, slot, move, turn->dt, so_far);
    }
}

static wile_status WILE_OWN(tick_batch)(wile__step *spare, const wile__batch *batch,
                                        wile_status status)
{
    const wile_chart *chart = WILE_OWN(chart_of)(spare->call.chart);
    wile_env *env = spare->call.env;
    const wile__turn turn = {env, spare->outer, spare->call.dt,
                             !env->observers_ && chart->max_microsteps > WILE_RECENT};
    const size_t stride = batch->stride;
    uintptr_t ahead = batch->ahead;
    for (const uint16_t *head = batch->heads; *head; head++) {
        for (size_t i = *head; i; i = batch->next[i], ahead += stride) {
            WILE_PREFETCH(ahead);
            if (chart->info.agent_size > 64)
                WILE_PREFETCH(ahead + 64);
            status = WILE_OWN(tick_member)(spare, &turn, batch->agents[i], status);
        }
    }
    return status;
}

#undef WILE_SHAPE
#undef WILE_OWN
