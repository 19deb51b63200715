// What the Boost.MSM versions of the workloads share. Queues and exception handling are off, for
// speed.
#ifndef MSM_HPP
#define MSM_HPP

#include <boost/mpl/vector.hpp>
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

using boost::msm::back::state_machine;
using boost::msm::front::none;
using boost::msm::front::Row;

// MSM tries the rows of a table from the last to the first.
template <class... Rows> using table = boost::mpl::vector<Rows...>;

template <class Self, class Initial> struct composite : boost::msm::front::state_machine_def<Self> {
    using initial_state = Initial;
    using no_exception_thrown = int;
    using no_message_queue = int;
    template <class Machine, class Event> void no_transition(const Event &, Machine &, int)
    {
    }
};

// Gives a state the entry and exit actions that `Actions` has for its id.
template <class Actions, unsigned Id, class Base = boost::msm::front::state<>>
struct acting : Base {
    template <class Event, class Machine> void on_entry(const Event &event, Machine &)
    {
        Actions::enter(event, Id);
    }
    template <class Event, class Machine> void on_exit(const Event &event, Machine &)
    {
        Actions::leave(event, Id);
    }
};

#endif
