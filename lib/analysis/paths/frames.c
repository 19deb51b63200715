/* One long tick would be unfair to a chart. It takes one polled transition in a tick, so it might
 * miss a deadline that it meets at any real frame rate. So a hunt waits frame by frame.
 *
 * Most frames do nothing. After one of those, the ones up to the next timer are run as a single
 * tick. What is found is played again without that short cut before it is reported. */
#include "analysis/paths/frames.h"

#include "analysis/paths/waits.h"

enum { FRAMES_MOST = 100000, FRAMES_FOLLOWED = 6 };

wile_time wile__frame_for(wile_time duration)
{
    wile_time frame = WILE_HUNT_FRAME;
    while (duration / frame > FRAMES_MOST)
        frame *= 10;
    return frame;
}

static uint64_t digest_of_variables(const wile__paths *paths)
{
    uint64_t digest = 0;
    for (int i = 0; i < paths->chart->info.variable_count; i++) {
        double value = wile__sandbox_get(&paths->lint.sandbox, i);
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        digest = (digest ^ digest >> 29) * 0x9E3779B97F4A7C15U + bits;
    }
    return digest;
}

/* The whole frames that fit in `most`, and end before anything falls due. */
static wile_time quiet_time(wile__paths *paths, wile_time most, wile_time frame)
{
    int count = 0;
    const wile__wait *waits = wile__list_waits(paths, &count);
    for (int i = 0; i < count; i++)
        most = waits[i].left <= most ? waits[i].left - 1 : most;
    return most / frame * frame;
}

wile_status wile__play_frames(wile__paths *paths, wile_time duration)
{
    wile__sandbox *sandbox = &paths->lint.sandbox;
    wile_time frame = wile__frame_for(duration);
    wile_time dt = duration < frame ? duration : frame;
    bool may_skip = duration > 2 * frame && !paths->hunt->every_frame;
    uint64_t values = may_skip ? digest_of_variables(paths) : 0;
    for (int played = 1;; played++) {
        long taken = paths->transitions_taken;
        wile_status status = wile_tick(&sandbox->env, &sandbox->chart, sandbox->agent, dt);
        paths->ticked += dt;
        wile_time left = duration - paths->ticked;
        if (status < 0 || !left || paths->hunt->any_broke ||
            wile__ended(paths->chart, sandbox->brain))
            return status;
        paths->steps++;
        paths->work -= WILE_PATHS_STEP / 2;
        if (played == FRAMES_FOLLOWED && paths->following) {
            paths->following = false;
            wile__paths_note_sampling(paths);
        }
        uint64_t before = values;
        values = may_skip ? digest_of_variables(paths) : 0;
        bool was_quiet = may_skip && values == before && taken == paths->transitions_taken;
        dt = was_quiet ? quiet_time(paths, left, frame) : 0;
        if (!dt)
            dt = left < frame ? left : frame;
    }
}
