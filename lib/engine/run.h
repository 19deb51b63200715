/* Running an agent to completion: events, and the phases of a tick. */
#ifndef WILE_RUN_H
#define WILE_RUN_H

#include "engine/queue.h"
#include "engine/timers.h"
#include "engine/values.h"

/* Offers a sent event, keeps it if it is deferred, and runs to completion. */
wile_status wile__deliver(wile__step *step, wile__message message);

/* Eventless transitions, then raised, kept and sent events, until there are none. */
void wile__complete(wile__step *step);

/* A whole tick of step->call.dt, which it lowers if the tick is cut short. */
void wile__tick(wile__step *step);

/* The same, once it has been read which states are frozen. */
void wile__tick_after_freezes(wile__step *step);

/* Its first phase alone. */
void wile__pass_time(wile__step *step);

/* A tick whose time has already passed. */
void wile__offer_tick(wile__step *step);

/* The end of a tick, once the tick has been offered: complete, update, and complete again. */
void wile__finish_tick(wile__step *step);

/* Phases 3 and 4 of a tick. */
void wile__update_and_complete(wile__step *step);

void wile__stop(wile__step *step);

#endif
