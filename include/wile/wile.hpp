// Wilechart for C++17: member functions and lambdas bound by name, and charts that own themselves.
// It is a thin layer over the C API, which get() reaches. It throws nothing but what `new` and your
// callbacks do, and builds without exceptions and RTTI.
#ifndef WILE_WILE_HPP
#define WILE_WILE_HPP

#include <wile/text.h>
#include <wile/wile_detail.hpp>

#include <initializer_list>
#include <iterator>
#include <map>
#include <vector>

namespace wile
{

// The World of a game that has none.
struct no_world {
};

// Where a binding was written, for error messages.
struct place {
    const char *file;
    int line;
    static constexpr place here(const char *file = __builtin_FILE(), int line = __builtin_LINE())
    {
        return {file, line};
    }
};

// What a chart may use of the game, by name. A callable's parameters may come in any order:
//
//   Agent &, World &                      const or not, or a base class; a member function's object
//   numbers, bools, enums, durations      the chart's arguments, in order
//   const char *, string_view, string     the same
//   const Payload &                       the event's; the chart may call it only on such events
//   wile::frame_time, const wile_call &
template <class Agent, class World = no_world> class bindings
{
  public:
    // The agent's WILE_BRAIN member. Without it, wile_env.find_brain says where brains are.
    template <class Brain, class Owner>
    bindings &brain(Brain Owner::*member, place at = place::here())
    {
        wile_row &row = add(WILE_ROW_AGENT, {}, at).row;
        row.a = static_cast<int64_t>(detail::offset_of<Agent, Brain>(member));
        row.b = sizeof(Brain);
        row.c = sizeof(Agent);
        return *this;
    }

    // A data member of the agent or the world, which the chart may also assign; or a callable that
    // gives the value.
    template <class Get> bindings &field(std::string name, Get get, place at = place::here())
    {
        if constexpr (is_plain_member<Get, Agent>::value)
            add_member<Agent>(WILE_ROW_FIELD, std::move(name), get, at);
        else if constexpr (is_plain_member<Get, World>::value)
            add_member<World>(WILE_ROW_WORLD_FIELD, std::move(name), get, at);
        else
            add_getter(std::move(name), std::move(get), nullptr, at);
        return *this;
    }

    // A callable that gives the value, and one that takes a new one.
    template <class Get, class Set>
    bindings &field(std::string name, Get get, Set set, place at = place::here())
    {
        static_assert(caller<Set>::arguments_in() == 1 && !caller<Set>::takes_payload(),
                      "a setter takes one value");
        wile_row &row = add_getter(std::move(name), std::move(get), std::move(set), at).row;
        row.a = 1;
        row.action = [](const wile_call *call) {
            caller<Set>::call(context<std::pair<Get, Set>>(call).second, call);
        };
        return *this;
    }

    template <class F> bindings &action(std::string name, F function, place at = place::here())
    {
        add_function(WILE_ROW_BIND_ACTION, std::move(name), std::move(function), at).action =
            [](const wile_call *call) {
                static_cast<void>(caller<F>::call(context<F>(call), call));
            };
        return *this;
    }

    template <class F> bindings &guard(std::string name, F function, place at = place::here())
    {
        static_assert(std::is_same_v<detail::bare<typename caller<F>::result>, bool>,
                      "a guard returns bool");
        add_function(WILE_ROW_BIND_GUARD, std::move(name), std::move(function), at).guard =
            [](const wile_call *call) -> bool { return caller<F>::call(context<F>(call), call); };
        return *this;
    }

    // event(Ev::Hit, "hit"), or with a payload, event<Spot>(Ev::Noise, "noise").
    template <class Payload = void, class Id>
    bindings &event(Id id, std::string name, place at = place::here())
    {
        entry &added = add(WILE_ROW_EVENT, std::move(name), at);
        added.row.a = detail::event_id(id);
        if constexpr (!std::is_void_v<Payload>) {
            added.row.b = static_cast<int64_t>(detail::payload_size<Payload>());
            added.type = &detail::type_tag<Payload>;
            payload_names_.emplace(added.type, "that of " + added.text);
        }
        return *this;
    }

    // Lets expressions read a member of a payload as event.name, in every event that carries it.
    template <class Member, class Payload>
    bindings &payload(std::string name, Member Payload::*member, place at = place::here())
    {
        entry &added = add(WILE_ROW_PAYLOAD, name, at);
        added.row.a = static_cast<int64_t>(detail::offset_of(member));
        added.row.b = wile_type_of_<std::remove_cv_t<Member>>();
        added.type = &detail::type_tag<Payload>;
        add_enum_of<std::remove_cv_t<Member>>("event." + name, at);
        return *this;
    }

    // A number, an enum's constant or a duration.
    template <class T> bindings &constant(std::string name, T value, place at = place::here())
    {
        static_assert(detail::is_number<T>,
                      "a constant is a number, an enum's constant or a duration");
        entry &added = add(WILE_ROW_CONSTANT, std::move(name), at);
        if constexpr (detail::is_duration<T>::value) {
            added.detail = duration_text(detail::to_time(value));
        } else {
            added.row.a = 1;
            added.row.number = detail::to_number(value);
        }
        return *this;
    }

    // Names an enum's constants. Fields and parameters of its type are then shown and checked by
    // name.
    template <class Enum>
    bindings &enumeration(std::string name,
                          std::initializer_list<std::pair<const char *, Enum>> values,
                          place at = place::here())
    {
        enum_names_[&detail::type_tag<Enum>] = name;
        add(WILE_ROW_ENUM, std::move(name), at);
        for (const auto &value : values)
            constant(value.first, value.second, at);
        add(WILE_ROW_END, {}, at);
        return *this;
    }

  private:
    template <class, class> friend class chart;
    template <class F> using caller = detail::caller<Agent, World, F>;

    // A row with its strings. What hangs on other bindings is filled in by rows().
    struct entry {
        wile_row row;
        std::string text, detail;
        const void *type;                // of a payload or an enum
        std::vector<detail::need> needs; // of a function
    };

    // Whether it points at a number that has a fixed place in an Owner.
    template <class Get, class Owner> struct is_plain_member : std::false_type {
    };
    template <class M, class C, class Owner>
    struct is_plain_member<M C::*, Owner>
        : std::bool_constant<(std::is_arithmetic_v<M> || std::is_enum_v<M>)&&!std::is_const_v<M> &&
                             std::is_convertible_v<M C::*, M Owner::*>> {
    };

    entry &add(wile_row_kind kind, std::string text, place at)
    {
        wile_row row{};
        row.kind = kind;
        row.file = at.file;
        row.line = at.line;
        return entries_.emplace_back(entry{row, std::move(text), {}, nullptr, {}});
    }

    template <class T> const wile_row *keep(T value)
    {
        contexts_.push_back(std::make_shared<T>(std::move(value)));
        return static_cast<const wile_row *>(contexts_.back().get());
    }

    template <class T> static T &context(const wile_call *call)
    {
        return *static_cast<T *>(call->callee->context);
    }

    template <class T>
    void add_enum_of([[maybe_unused]] std::string name, [[maybe_unused]] place at)
    {
        if constexpr (std::is_enum_v<T>)
            add(WILE_ROW_ENUM_OF, std::move(name), at).type = &detail::type_tag<T>;
    }

    template <class Owner, class M, class C>
    void add_member(wile_row_kind kind, std::string name, M C::*member, place at)
    {
        add_enum_of<M>(name, at);
        wile_row &row = add(kind, std::move(name), at).row;
        row.a = static_cast<int64_t>(detail::offset_of<Owner, M>(member));
        row.b = wile_type_of_<M>();
        row.c = sizeof(Owner);
    }

    template <class Get, class Set> entry &add_getter(std::string name, Get get, Set set, place at)
    {
        using value = detail::bare<typename caller<Get>::result>;
        static_assert(detail::is_number<value>,
                      "a field is a number, a bool, an enum or a duration");
        static_assert(caller<Get>::arguments_in() == 0 && !caller<Get>::takes_payload(),
                      "a getter takes only the agent and the world");
        wile_getter_fn *read = [](const wile_call *call) {
            return detail::to_number<value>(
                caller<Get>::call(context<std::pair<Get, Set>>(call).first, call));
        };
        add_enum_of<value>(name, at);
        entry &added = add(WILE_ROW_GETTER, std::move(name), at);
        added.row.b = detail::field_type<value>();
        added.row.guard = reinterpret_cast<wile_guard_fn *>(reinterpret_cast<void (*)()>(read));
        added.row.part = keep(std::pair<Get, Set>(std::move(get), std::move(set)));
        return added;
    }

    template <class F>
    wile_row &add_function(wile_row_kind kind, std::string name, F function, place at)
    {
        static_assert(caller<F>::arguments_in() <= WILE_MAX_ARGUMENTS,
                      "a chart gives eight arguments at most");
        add(WILE_ROW_TAKES, name, at).needs = caller<F>::needs();
        for (const detail::need &need : caller<F>::needs()) {
            if (need.from != detail::source::payload)
                continue;
            entry &added = add(WILE_ROW_NEEDS, name, at);
            added.type = need.type;
            added.row.b = static_cast<int64_t>(need.size);
        }
        wile_row &row = add(kind, std::move(name), at).row;
        row.part = keep(std::move(function));
        return row;
    }

    static std::string duration_text(wile_time time)
    {
        std::string digits = std::to_string(time < 0 ? -time : time);
        digits.insert(0, digits.size() < 10 ? 10 - digits.size() : 0, '0');
        digits.insert(digits.size() - 9, ".");
        digits.erase(digits.find_last_not_of('0') + 1);
        if (digits.back() == '.')
            digits.pop_back();
        return (time < 0 ? "-" : "") + digits + "s";
    }

    using type_names = std::map<const void *, std::string>;

    static std::string name_in(const type_names &names, const void *type,
                               const char *otherwise = "")
    {
        auto found = names.find(type);
        return found == names.end() ? otherwise : found->second;
    }

    std::string signature(const std::vector<detail::need> &needs) const
    {
        std::string text;
        for (const detail::need &need : needs) {
            if (need.from == detail::source::number || need.from == detail::source::string)
                text += (text.empty() ? "" : ", ") +
                        name_in(enum_names_, need.type,
                                need.from == detail::source::string ? "string" : "number");
        }
        return text;
    }

    // Fills in the names of types, and gives a payload's member a row for each of its events.
    std::vector<entry> resolved() const
    {
        std::vector<entry> all;
        for (entry next : entries_) {
            wile_row_kind kind = next.row.kind;
            if (kind == WILE_ROW_TAKES)
                next.detail = signature(next.needs);
            else if (next.type)
                next.detail =
                    name_in(kind == WILE_ROW_ENUM_OF ? enum_names_ : payload_names_, next.type);
            if (kind != WILE_ROW_PAYLOAD && (kind != WILE_ROW_ENUM_OF || !next.detail.empty()))
                all.push_back(next);
            for (const entry &event : entries_) {
                if (kind == WILE_ROW_PAYLOAD && event.row.kind == WILE_ROW_EVENT &&
                    event.type == next.type)
                    all.emplace_back(next).row.c = event.row.a;
            }
        }
        return all;
    }

    // Calls `use` with the bindings as an outline.
    template <class Use> wile_chart *with_rows(Use use) const
    {
        std::vector<entry> all = resolved();
        std::vector<wile_row> rows;
        for (const entry &each : all) {
            wile_row &row = rows.emplace_back(each.row);
            row.text = each.text.empty() ? nullptr : each.text.c_str();
            row.detail = each.detail.empty() ? nullptr : each.detail.c_str();
        }
        rows.emplace_back();
        return use(rows.data());
    }

    std::vector<entry> entries_;
    std::vector<std::shared_ptr<void>> contexts_;
    type_names enum_names_, payload_names_;
};

// A chart, with the callables that it was bound to. It can be moved but not copied, and is false if
// making it failed. Each call on an agent is that of machine.h, and an exception from a callback
// reaches the caller with the env usable.
template <class Agent, class World = no_world> class chart
{
  public:
    chart() = default;

    // From a WILE_CHART that uses the bindings' names.
    chart(const bindings<Agent, World> &game, const wile_row *outline,
          const wile_options *options = nullptr)
    {
        make(game, [&](const wile_row *bound, wile_report *report) {
            wile_row whole[4] = {};
            whole[0].kind = WILE_ROW_NAME;
            whole[0].text = outline && outline->kind == WILE_ROW_NAME ? outline->text : "";
            whole[1].kind = whole[2].kind = WILE_ROW_USE;
            whole[1].part = outline;
            whole[2].part = bound;
            whole[0].file = outline ? outline->file : nullptr;
            whole[0].line = outline ? outline->line : 0;
            return wile_chart_create(whole, options, report);
        });
    }

    // From a file, by wile_chart_load, so link wile::text. The options' bindings are not used.
    chart(const bindings<Agent, World> &game, const std::string &path,
          wile_chart_load_options options = {})
    {
        make(game, [&](const wile_row *bound, wile_report *report) {
            options.bindings = bound;
            return wile_chart_load(path.c_str(), &options, report);
        });
    }

    explicit operator bool() const
    {
        return chart_ != nullptr;
    }
    // The errors, or the warnings of a chart that was made.
    const std::string &report() const
    {
        return report_;
    }
    // For the rest of the C API: diagrams, snapshots, lint and the test kit.
    const wile_chart *get() const
    {
        return chart_.get();
    }

    wile_status start(wile_env &env, Agent &agent, uint64_t seed = 0) const
    {
        wile_start_options options{};
        options.seed = seed;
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
        return call.passed(wile_tick(&env, get(), &agent, detail::to_time(dt)));
    }

    // A vector or an array of agents, or of pointers to them.
    template <class Crowd, class R, class P>
    wile_status tick_all(wile_env &env, Crowd &&crowd, std::chrono::duration<R, P> dt) const
    {
        using element = std::remove_pointer_t<decltype(std::data(crowd))>;
        detail::recovery call(env);
        if constexpr (std::is_same_v<element, Agent>) {
            return call.passed(wile_tick_all(&env, get(), std::data(crowd), std::size(crowd),
                                             sizeof(Agent), detail::to_time(dt)));
        } else {
            static_assert(std::is_same_v<std::remove_const_t<element>, Agent *>,
                          "a crowd holds agents, or plain pointers to them");
            return call.passed(wile_tick_list(&env, get(),
                                              reinterpret_cast<void *const *>(std::data(crowd)),
                                              std::size(crowd), detail::to_time(dt)));
        }
    }

    wile_status stop(wile_env &env, Agent &agent) const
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
        return wile_is_active(&env, get(), &agent, wile_find_state(get(), state, nullptr));
    }
    bool is_done(const wile_env &env, const Agent &agent) const
    {
        return wile_is_done(&env, get(), &agent);
    }
    const char *active_name(const wile_env &env, const Agent &agent) const
    {
        return wile_active_name(&env, get(), &agent);
    }

  private:
    struct destroyer {
        void operator()(wile_chart *made) const
        {
            wile_chart_destroy(made);
        }
    };

    template <class Make> void make(const bindings<Agent, World> &game, Make create)
    {
        wile_report report{};
        contexts_ = game.contexts_;
        chart_.reset(game.with_rows([&](const wile_row *bound) { return create(bound, &report); }));
        report_ = report.text;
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
