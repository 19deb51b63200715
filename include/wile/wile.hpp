// Wilechart for C++17: member functions and lambdas bound by name, and charts that own themselves.
// It is a thin layer over the C API, which get() reaches. It throws nothing but what `new` and your
// callbacks do, and builds without exceptions and RTTI.
#ifndef WILE_WILE_HPP
#define WILE_WILE_HPP

#include <wile/bindings.hpp>
#include <wile/text.h>

#include <iterator>

namespace wile
{

// A duration for the C API, such as wile_live_frame or the test kit. It is rounded up.
template <class R, class P> wile_time to_time(std::chrono::duration<R, P> time)
{
    if constexpr (std::is_floating_point_v<R>)
        return wile_time_from_seconds(std::chrono::duration<double>(time).count());
    else
        return std::chrono::ceil<std::chrono::nanoseconds>(time).count();
}

namespace detail
{

// Makes an env usable again if a call is left by an exception. It needs no try, so it also builds
// with exceptions turned off.
class recovery
{
  public:
    explicit recovery(wile_env &env)
        : env_(&env), outer_(reinterpret_cast<const wile_call *>(env.step_))
    {
    }
    recovery(const recovery &) = delete;
    recovery &operator=(const recovery &) = delete;
    ~recovery()
    {
        if (env_)
            wile_recover(env_, outer_);
    }
    wile_status passed(wile_status status)
    {
        env_ = nullptr;
        return status;
    }

  private:
    wile_env *env_;
    const wile_call *outer_; // of the callback that made this call, or null
};

template <class Crowd, class Agent, class = void> inline constexpr bool is_array_of = false;
template <class Crowd, class Agent>
inline constexpr bool
    is_array_of<Crowd, Agent, std::void_t<decltype(std::data(std::declval<Crowd &>()))>> =
        std::is_same_v<decltype(std::data(std::declval<Crowd &>())), Agent *>;

} // namespace detail

// A chart, with the callables that it was bound to. It can be moved but not copied, and is false if
// making it failed. Each call on an agent is that of machine.h, and an exception from a callback
// reaches the caller with the env usable.
template <class Agent, class World = no_world> class chart
{
  public:
    chart() = default;

    // From a WILE_CHART that uses the bindings' names.
    template <class Components>
    chart(bindings<Agent, World, Components> game, const wile_row *outline,
          const wile_options *options = nullptr)
    {
        wile_row whole[4] = {};
        if (outline && outline->kind == WILE_ROW_NAME)
            whole[0] = *outline;
        whole[0].kind = WILE_ROW_NAME;
        whole[1].kind = whole[2].kind = WILE_ROW_USE;
        whole[1].part = outline;
        whole[2].part = game.get();
        wile_report report{};
        keep(wile_chart_create(whole, options, &report), report, game.list_);
    }

    // From a file, by wile_chart_load, so link wile::text. The options' bindings are not used.
    template <class Components>
    chart(bindings<Agent, World, Components> game, const std::string &path,
          wile_chart_load_options options = {})
    {
        options.bindings = game.get();
        wile_report report{};
        keep(wile_chart_load(path.c_str(), &options, &report), report, game.list_);
    }

    explicit operator bool() const
    {
        return chart_ != nullptr;
    }
    // The errors; or, of a chart that was made, the warnings and why use_code failed.
    const std::string &report() const
    {
        return report_;
    }
    // For the rest of the C API: diagrams, snapshots, lint and the test kit.
    const wile_chart *get() const
    {
        return chart_.get();
    }

    // As wile_chart_use_code, with the NAME_code that wile_compile_chart wrote. If that is stale,
    // the chart runs as before.
    wile_status use_code(const wile_code &code)
    {
        wile_report report{};
        wile_status status = wile_chart_use_code(chart_.get(), &code, &report);
        if (status < 0)
            report_.append(report_.empty() ? "" : "\n").append(report.text);
        return status;
    }

    wile_status start(wile_env &env, Agent &agent, uint64_t seed = 0) const
    {
        wile_start_options options{};
        options.seed = seed;
        return start(env, agent, options);
    }
    wile_status start(wile_env &env, Agent &agent, const wile_start_options &options) const
    {
        detail::recovery call(env);
        return call.passed(wile_start_with(&env, get(), &agent, &options));
    }

    template <class Id> wile_status send(wile_env &env, Agent &agent, Id event) const
    {
        return deliver(wile_send, env, agent, detail::event_id(event), nullptr, 0);
    }
    template <class Id, class Payload>
    wile_status send(wile_env &env, Agent &agent, Id event, const Payload &payload) const
    {
        return deliver(wile_send, env, agent, detail::event_id(event), &payload,
                       detail::payload_size<Payload>());
    }

    template <class Id> wile_status post(wile_env &env, Agent &agent, Id event) const
    {
        return deliver(wile_post, env, agent, detail::event_id(event), nullptr, 0);
    }
    template <class Id, class Payload>
    wile_status post(wile_env &env, Agent &agent, Id event, const Payload &payload) const
    {
        return deliver(wile_post, env, agent, detail::event_id(event), &payload,
                       detail::payload_size<Payload>());
    }

    template <class R, class P>
    wile_status tick(wile_env &env, Agent &agent, std::chrono::duration<R, P> dt) const
    {
        detail::recovery call(env);
        return call.passed(wile_tick(&env, get(), &agent, to_time(dt)));
    }

    // Any range of agents, or of plain or smart pointers to them. Callbacks must not add to it or
    // remove from it.
    template <class Crowd, class R, class P>
    wile_status tick_all(wile_env &env, Crowd &&crowd, std::chrono::duration<R, P> dt) const
    {
        wile_time time = to_time(dt);
        detail::recovery call(env);
        if constexpr (detail::is_array_of<Crowd, Agent>)
            return call.passed(wile_tick_all(&env, get(), std::data(crowd), std::size(crowd),
                                             sizeof(Agent), time));
        else
            return call.passed(tick_in_batches(env, crowd, time));
    }

    wile_status finish_state(wile_env &env, Agent &agent, const char *state,
                             const char *outcome = nullptr) const
    {
        detail::recovery call(env);
        return call.passed(wile_finish_state(&env, get(), &agent, find_state(state), outcome));
    }

    // As wile_stop. cmocka 2 has taken the name `stop` for a macro.
    wile_status stop_agent(wile_env &env, Agent &agent) const
    {
        detail::recovery call(env);
        return call.passed(wile_stop(&env, get(), &agent));
    }

    // Moves an agent here from an earlier version of the chart.
    wile_status migrate(wile_env &env, const chart &from, Agent &agent,
                        wile_report *changes = nullptr) const
    {
        detail::recovery call(env);
        return call.passed(wile_migrate(&env, from.get(), get(), &agent, changes));
    }

    bool is_active(const wile_env &env, const Agent &agent, const char *state) const
    {
        return wile_is_active(&env, get(), &agent, find_state(state));
    }
    bool is_done(const wile_env &env, const Agent &agent) const
    {
        return wile_is_done(&env, get(), &agent);
    }
    const char *active_name(const wile_env &env, const Agent &agent) const
    {
        return wile_active_name(&env, get(), &agent);
    }
    // Of a field or a variable; NaN if there is none of that name.
    double value(const wile_env &env, const Agent &agent, const char *name) const
    {
        return wile_variable_get(&env, get(), &agent, wile_find_variable(get(), name));
    }

  private:
    struct destroyer {
        void operator()(wile_chart *made) const
        {
            wile_chart_destroy(made);
        }
    };

    void keep(wile_chart *made, const wile_report &report, const detail::binding_list &game)
    {
        chart_.reset(made);
        contexts_ = game.contexts();
        report_ = report.text;
    }

    int find_state(const char *state) const
    {
        return wile_find_state(get(), state, nullptr);
    }

    // The list is on the stack, since nothing allocates while agents run.
    template <class Crowd>
    wile_status tick_in_batches(wile_env &env, Crowd &crowd, wile_time dt) const
    {
        void *batch[256];
        std::size_t count = 0;
        wile_status outcome = WILE_OK;
        auto tick_batch = [&] {
            wile_status status = wile_tick_list(&env, get(), batch, std::exchange(count, 0), dt);
            if (status < 0 || outcome == WILE_OK)
                outcome = status;
        };
        for (auto &&element : crowd) {
            if constexpr (std::is_convertible_v<decltype(element), Agent &>)
                batch[count++] = std::addressof<Agent>(element);
            else
                batch[count++] = std::addressof<Agent>(*element);
            if (count == std::size(batch))
                tick_batch();
        }
        tick_batch();
        return outcome;
    }

    wile_status deliver(decltype(&wile_send) how, wile_env &env, Agent &agent, int event,
                        const void *payload, std::size_t size) const
    {
        detail::recovery call(env);
        return call.passed(how(&env, get(), &agent, event, payload, size));
    }

    std::vector<std::shared_ptr<void>> contexts_;
    std::unique_ptr<wile_chart, destroyer> chart_;
    std::string report_;
};

// For a callback that takes the wile_call: as wile_raise and wile_finish.

template <class Id> wile_status raise(const wile_call &call, Id event)
{
    return wile_raise(&call, detail::event_id(event), nullptr, 0);
}
template <class Id, class Payload>
wile_status raise(const wile_call &call, Id event, const Payload &payload)
{
    return wile_raise(&call, detail::event_id(event), &payload, detail::payload_size<Payload>());
}
inline wile_status finish(const wile_call &call, const char *outcome = nullptr)
{
    return wile_finish(&call, outcome);
}

} // namespace wile

#endif
