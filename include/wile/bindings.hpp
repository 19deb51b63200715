// What a chart may use of a C++ game, by name. Include <wile/wile.hpp>, which has this and charts.
#ifndef WILE_BINDINGS_HPP
#define WILE_BINDINGS_HPP

#include <wile/bindings_detail.hpp>

#include <initializer_list>

namespace wile
{

// The World of a game that has none.
struct no_world {
};

// A callable's parameters may come in any order:
//
//   Agent &, World &, a component &       const or not, or a base class; a member function's object
//   numbers, bools, enums, durations      the chart's arguments, in order
//   const char *, string_view, string     the same
//   const Payload &                       the event's; the chart may call it only on such events
//   wile::frame_time, const wile_call &
//
// Leave out each method's last parameter, which notes the line for error messages.
template <class Agent, class World = no_world, class Components = components<>> class bindings
{
    using place = detail::place;
    template <class F>
    using caller = detail::caller<detail::game_types<Agent, World, Components>, F>;

  public:
    // The agent's WILE_BRAIN member. Without it, wile_env.find_brain says where brains are.
    template <class Brain, class Owner>
    bindings &brain(Brain Owner::*member, place at = place::here())
    {
        static_assert(std::is_trivially_copyable_v<Brain>, "a brain is a WILE_BRAIN");
        wile_row &row = list_.add(WILE_ROW_AGENT, {}, at).row;
        row.a = static_cast<int64_t>(detail::offset_of<Agent, Brain>(member));
        row.b = sizeof(Brain);
        row.c = sizeof(Agent);
        return *this;
    }

    // A data member of the agent, the world or a component, which the chart may also assign; or a
    // callable that gives the value.
    template <class Get>
    WILE_TAKES_CALLABLE_ bindings &field(std::string_view name, Get get, place at = place::here())
    {
        if constexpr (std::is_member_object_pointer_v<Get>)
            add_member(name, get, at);
        else
            add_getter(name, static_cast<Get &&>(get), nullptr, at);
        return *this;
    }

    // A callable that gives the value, and one that takes a new one.
    template <class Get, class Set>
    WILE_TAKES_CALLABLE_ bindings &field(std::string_view name, Get get, Set set,
                                         place at = place::here())
    {
        static_assert(caller<Set>::arguments_in() == 1 && !caller<Set>::takes_payload(),
                      "a setter takes one value");
        add_getter(name, static_cast<Get &&>(get), static_cast<Set &&>(set), at);
        return *this;
    }

    template <class F>
    WILE_TAKES_CALLABLE_ bindings &action(std::string_view name, F function,
                                          place at = place::here())
    {
        detail::binding &added = add_function<F>(WILE_ROW_BIND_ACTION, name, at);
        if constexpr (!WILE_WITHHELD_) {
            added.context = std::make_shared<F>(std::move(function));
            added.row.action = [](const wile_call *call) {
                static_cast<void>(caller<F>::call(context<F>(call), call));
            };
        }
        return *this;
    }

    template <class F>
    WILE_TAKES_CALLABLE_ bindings &guard(std::string_view name, F function,
                                         place at = place::here())
    {
        static_assert(std::is_same_v<detail::bare<typename caller<F>::result>, bool>,
                      "a guard returns bool");
        detail::binding &added = add_function<F>(WILE_ROW_BIND_GUARD, name, at);
        if constexpr (!WILE_WITHHELD_) {
            added.context = std::make_shared<F>(std::move(function));
            added.row.guard = [](const wile_call *call) -> bool {
                return caller<F>::call(context<F>(call), call);
            };
        }
        return *this;
    }

    // event(Ev::Hit, "hit"), or with a payload, event<Spot>(Ev::Noise, "noise").
    template <class Payload = void, class Id>
    bindings &event(Id id, std::string_view name, place at = place::here())
    {
        detail::binding &added = list_.add(WILE_ROW_EVENT, name, at);
        added.row.a = detail::event_id(id);
        if constexpr (!std::is_void_v<Payload>) {
            added.row.b = static_cast<int64_t>(detail::payload_size<Payload>());
            added.type = &detail::type_tag<Payload>;
        }
        return *this;
    }

    // Lets expressions read a member of a payload as event.name, in every event that carries it.
    // For an inherited member, name the payload: payload<Shot>("damage", &Shot::damage).
    template <class Payload = void, class Member, class Owner>
    bindings &payload(std::string_view name, Member Owner::*member, place at = place::here())
    {
        using Whole = std::conditional_t<std::is_void_v<Payload>, Owner, Payload>;
        add_enum_of<std::remove_cv_t<Member>>("event." + std::string(name), at);
        detail::binding &added = list_.add(WILE_ROW_PAYLOAD, name, at);
        added.row.a = static_cast<int64_t>(detail::offset_of<Whole, Member>(member));
        added.row.b = wile_type_of_<std::remove_cv_t<Member>>();
        added.type = &detail::type_tag<Whole>;
        return *this;
    }

    // A number, an enum's constant or a duration.
    template <class T> bindings &constant(std::string_view name, T value, place at = place::here())
    {
        static_assert(detail::is_number<T>,
                      "a constant is a number, an enum's constant or a duration");
        wile_row &row = list_.add(WILE_ROW_CONSTANT, name, at).row;
        row.a = 1;
        row.b = detail::is_duration<T>::value;
        row.number = detail::to_number(value);
        return *this;
    }

    // Names an enum's constants. Fields and parameters of its type are then shown and checked by
    // name.
    template <class Enum>
    bindings &enumeration(std::string_view name,
                          std::initializer_list<std::pair<const char *, Enum>> values,
                          place at = place::here())
    {
        list_.add(WILE_ROW_ENUM, name, at).type = &detail::type_tag<Enum>;
        for (const auto &value : values)
            constant(value.first, value.second, at);
        list_.add(WILE_ROW_END, {}, at);
        return *this;
    }

    // Adds the declarations of a WILE_CHART, such as WILE_SIMULATE, WILE_RANGE, WILE_LIMIT and
    // functions in C. It must last as long as these bindings.
    bindings &use(const wile_row *outline, place at = place::here())
    {
        list_.add(WILE_ROW_USE, {}, at).row.part = outline;
        return *this;
    }

    // The bindings as an outline, for the C API. It lasts until the next call on them. A chart made
    // from it calls their lambdas, so they, or a copy, must outlive that chart.
    const wile_row *get()
    {
        return list_.outline();
    }

  private:
    template <class, class> friend class chart;

    template <class T> static T &context(const wile_call *call)
    {
        return *static_cast<T *>(call->callee->context);
    }

    template <class T>
    void add_enum_of([[maybe_unused]] std::string_view name, [[maybe_unused]] place at)
    {
        if constexpr (std::is_enum_v<T>)
            list_.add(WILE_ROW_ENUM_OF, name, at).type = &detail::type_tag<T>;
    }

    // The engine reads a plain number in the agent or the world for itself, with no call.
    template <class M, class C> void add_member(std::string_view name, M C::*member, place at)
    {
        constexpr bool is_plain = std::is_arithmetic_v<M> || std::is_enum_v<M>;
        if constexpr (std::is_const_v<M>)
            add_getter(name, member, nullptr, at);
        else if constexpr (is_plain && std::is_convertible_v<M C::*, M Agent::*>)
            add_offset<Agent, M>(WILE_ROW_FIELD, name, member, at);
        else if constexpr (is_plain && std::is_convertible_v<M C::*, M World::*>)
            add_offset<World, M>(WILE_ROW_WORLD_FIELD, name, member, at);
        else
            add_getter(
                name, member, [member](C &owner, M value) { owner.*member = value; }, at);
    }

    template <class Owner, class M>
    void add_offset(wile_row_kind kind, std::string_view name, M Owner::*member, place at)
    {
        add_enum_of<M>(name, at);
        wile_row &row = list_.add(kind, name, at).row;
        row.a = static_cast<int64_t>(detail::offset_of(member));
        row.b = wile_type_of_<M>();
        row.c = sizeof(Owner);
    }

    // `set` is nullptr for a field that the chart only reads. Callers cast in place of std::move,
    // which might not be inlined.
    template <class Get, class Set>
    WILE_TAKES_CALLABLE_ void add_getter(std::string_view name, Get get, Set set, place at)
    {
        using value = detail::bare<typename caller<Get>::result>;
        static_assert(detail::is_number<value>,
                      "a field is a number, a bool, an enum or a duration");
        static_assert(caller<Get>::arguments_in() == 0 && !caller<Get>::takes_payload(),
                      "a field comes from the agent, the world or a component");
        add_enum_of<value>(name, at);
        detail::binding &added = list_.add(WILE_ROW_GETTER, name, at);
        added.row.a = !std::is_null_pointer_v<Set>;
        added.row.b = detail::field_type<value>();
        if constexpr (!WILE_WITHHELD_) {
            using both = std::pair<Get, Set>;
            added.context = std::make_shared<both>(std::move(get), std::move(set));
            wile_getter_fn *read = [](const wile_call *call) {
                return detail::to_number<value>(caller<Get>::call(context<both>(call).first, call));
            };
            added.row.guard = WILE_GETTER_FN_(read);
            if constexpr (!std::is_null_pointer_v<Set>) {
                added.row.action = [](const wile_call *call) {
                    static_cast<void>(caller<Set>::call(context<both>(call).second, call));
                };
            }
        }
    }

    template <class F>
    detail::binding &add_function(wile_row_kind kind, std::string_view name, place at)
    {
        static_assert(caller<F>::arguments_in() <= WILE_MAX_ARGUMENTS,
                      "a chart gives eight arguments at most");
        return list_.add_function(kind, name, caller<F>::needs(), at);
    }

    detail::binding_list list_;
};

} // namespace wile

#endif
