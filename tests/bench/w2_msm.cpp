// W2b in Boost.MSM.
#include "msm.hpp"
#include "w2.h"

#include <new>

namespace
{

struct event {
    w2_counts *counts;
};
template <int Number> struct numbered : event {
};

struct actions {
    static void enter(const event &with, unsigned id)
    {
        with.counts->entered[id]++;
    }
    static void leave(const event &with, unsigned id)
    {
        with.counts->exited[id]++;
    }
};

struct count {
    template <class... Rest> void operator()(const event &with, Rest &...) const
    {
        with.counts->n++;
    }
};

template <unsigned Remainder> struct parity {
    template <class... Rest> bool operator()(const event &with, Rest &...) const
    {
        return with.counts->n % 2 == Remainder;
    }
};
using even = parity<0>;
using odd = parity<1>;

template <unsigned Id> using leaf = acting<actions, Id>;
template <class From, int Event, class To, class Guard = none>
using on = Row<From, numbered<Event>, To, none, Guard>;
template <class State> using internal = Row<State, numbered<6>, none, count>;

struct a12_def : acting<actions, A12, composite<a12_def, leaf<A121>>> {
    using transition_table =
        table<on<leaf<A121>, 0, leaf<A122>>, on<leaf<A121>, 1, leaf<A122>>,
              on<leaf<A121>, 3, leaf<A121>, odd>, on<leaf<A122>, 0, leaf<A121>>>;
};
using a12 = state_machine<a12_def>;

struct a1_def : acting<actions, A1, composite<a1_def, leaf<A11>>> {
    using transition_table = table<on<leaf<A11>, 0, a12>, on<leaf<A11>, 3, a12>,
                                   on<leaf<A11>, 7, a12>, on<a12, 7, leaf<A11>>>;
};
using a1 = state_machine<a1_def>;

struct a_def : acting<actions, A, composite<a_def, a1>> {
    using transition_table = table<on<a1, 1, a1, odd>, on<a1, 2, leaf<A2>>, on<leaf<A2>, 0, a1>,
                                   on<leaf<A2>, 1, a1>, on<leaf<A2>, 7, leaf<A2>>>;
};
using a = state_machine<a_def>;

struct b1_def : acting<actions, B1, composite<b1_def, leaf<B11>>> {
    using transition_table = table<on<leaf<B11>, 0, leaf<B12>>, on<leaf<B11>, 1, leaf<B11>>,
                                   on<leaf<B12>, 0, leaf<B11>>>;
};
using b1 = state_machine<b1_def>;

struct b_def : acting<actions, B, composite<b_def, b1>> {
    using transition_table = table<on<b1, 2, leaf<B2>>, on<b1, 3, b1, odd>, on<leaf<B2>, 0, b1>,
                                   on<leaf<B2>, 1, b1, even>>;
};
using b = state_machine<b_def>;

struct root_def : composite<root_def, a> {
    using transition_table =
        table<on<a, 4, leaf<C>, odd>, on<a, 5, b, odd>, internal<a>, on<b, 4, a>,
              on<b, 5, leaf<D>, even>, internal<b>, on<leaf<C>, 0, leaf<D>>, on<leaf<C>, 1, a>,
              on<leaf<C>, 2, b>, internal<leaf<C>>, on<leaf<D>, 0, a>, on<leaf<D>, 3, b>,
              on<leaf<D>, 5, leaf<C>, odd>, internal<leaf<D>>>;
};

struct dispatcher {
    w2_counts counts;
    state_machine<root_def> machine;
    template <int Number> void send()
    {
        machine.process_event(numbered<Number>{{&counts}});
    }
};

void start(bench_world *world)
{
    auto *it = static_cast<dispatcher *>(world->agents);
    (new (&it->machine) state_machine<root_def>)->start(event{&it->counts});
}

void run(bench_world *world, size_t from, size_t to)
{
    auto *it = static_cast<dispatcher *>(world->agents);
    for (size_t i = from; i < to; i++) {
        // clang-format off
        switch (world->events[i]) {
        case 0: it->send<0>(); break;
        case 1: it->send<1>(); break;
        case 2: it->send<2>(); break;
        case 3: it->send<3>(); break;
        case 4: it->send<4>(); break;
        case 5: it->send<5>(); break;
        case 6: it->send<6>(); break;
        default: it->send<7>(); break;
        }
        // clang-format on
    }
}

} // namespace

const bench_impl w2b_msm = {"msm", sizeof(dispatcher), start, run, nullptr};
