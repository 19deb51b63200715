// W1 in Boost.MSM: one event to think, and one that runs a leaf's updates, inlined.
#include "msm.hpp"
#include "w1.h"

#include <new>

namespace
{

struct event {
    w1_enemy *e;
};
struct think : event {
};
struct act : event {
};

struct actions {
    static void enter(const event &with, unsigned id)
    {
        w1_enter(with.e, id);
    }
    static void leave(const event &with, unsigned id)
    {
        w1_exit(with.e, id);
    }
};

template <unsigned Id> struct update {
    template <class... Rest> void operator()(const event &with, Rest &...) const
    {
        w1_update_path(with.e, Id);
    }
};

template <int32_t w1_enemy::*Field, int32_t Bound> struct below {
    template <class... Rest> bool operator()(const event &with, Rest &...) const
    {
        return with.e->*Field < Bound;
    }
};

template <int32_t w1_enemy::*Field, int32_t Bound> struct above {
    template <class... Rest> bool operator()(const event &with, Rest &...) const
    {
        return with.e->*Field > Bound;
    }
};

struct cornered {
    template <class... Rest> bool operator()(const event &with, Rest &...) const
    {
        return with.e->hp < 250 && with.e->dist < 120;
    }
};

template <unsigned Id> using leaf = acting<actions, Id>;
template <unsigned Id> using acts = Row<leaf<Id>, act, none, update<Id>>;
template <class From, class To, class Guard> using go = Row<From, think, To, none, Guard>;
template <int32_t Bound> using nearer = below<&w1_enemy::dist, Bound>;
template <int32_t Bound> using further = above<&w1_enemy::dist, Bound>;
using timed_out = below<&w1_enemy::timer, 1>;
using slain = below<&w1_enemy::hp, 1>;

struct calm_def : acting<actions, CALM, composite<calm_def, leaf<IDLE>>> {
    using transition_table =
        table<acts<IDLE>, acts<PATROL>, go<leaf<IDLE>, leaf<PATROL>, timed_out>,
              go<leaf<PATROL>, leaf<IDLE>, timed_out>>;
};
using calm = state_machine<calm_def>;

struct attack_def : acting<actions, ATTACK, composite<attack_def, leaf<RANGED>>> {
    using transition_table =
        table<acts<RANGED>, acts<MELEE>, go<leaf<RANGED>, leaf<RANGED>, timed_out>,
              go<leaf<RANGED>, leaf<MELEE>, nearer<60>>,
              go<leaf<MELEE>, leaf<RANGED>, further<100>>>;
};
using attack = state_machine<attack_def>;

struct combat_def : acting<actions, COMBAT, composite<combat_def, leaf<CHASE>>> {
    using transition_table = table<acts<CHASE>, go<leaf<CHASE>, attack, nearer<150>>,
                                   go<attack, leaf<CHASE>, further<220>>>;
};
using combat = state_machine<combat_def>;

struct alive_def : acting<actions, ALIVE, composite<alive_def, calm>> {
    using transition_table =
        table<acts<FLEE>, go<calm, combat, nearer<300>>, go<combat, calm, further<400>>,
              go<combat, leaf<FLEE>, cornered>, go<leaf<FLEE>, calm, further<500>>>;
};
using alive = state_machine<alive_def>;

struct root_def : composite<root_def, alive> {
    using transition_table =
        table<acts<HURT>, acts<DEAD>, go<alive, leaf<HURT>, above<&w1_enemy::hit, 0>>,
              go<alive, leaf<DEAD>, slain>, go<leaf<HURT>, alive, timed_out>,
              go<leaf<HURT>, leaf<DEAD>, slain>, go<leaf<DEAD>, alive, timed_out>>;
};

struct enemy {
    w1_enemy e;
    state_machine<root_def> machine;
};

void start(bench_world *world)
{
    for (enemy *it = static_cast<enemy *>(world->agents), *end = it + world->count; it < end; it++)
        (new (&it->machine) state_machine<root_def>)->start(event{&it->e});
}

void run(bench_world *world, size_t from, size_t to)
{
    for (size_t frame = from; frame < to; frame++) {
        for (enemy *it = static_cast<enemy *>(world->agents), *end = it + world->count; it < end;
             it++) {
            it->machine.process_event(think{{&it->e}});
            it->machine.process_event(act{{&it->e}});
        }
    }
}

} // namespace

const bench_impl w1_msm = {"msm", sizeof(enemy), start, run, nullptr};
