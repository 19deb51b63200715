// How wile.hpp calls the game. Nothing in wile::detail is for direct use.
//
// A binding is one C function, made from a template, and a context that points at the game's
// callable. The callable's parameter types say where each of its values comes from. For
//
//     [](Guard &self, World &world, Clip clip, float speed) { ... }
//
// the function passes the agent, the world, and then the chart's first and second arguments.
#ifndef WILE_WILE_DETAIL_HPP
#define WILE_WILE_DETAIL_HPP

#include <wile/wile.h>

#include <chrono>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace wile
{

// As a callback's parameter: the length of the tick in progress. count() gives seconds.
struct frame_time : std::chrono::duration<double> {
    using std::chrono::duration<double>::duration;
};

// The classes that an agent has elsewhere, as in an ECS. Derive from it, add
//
//     template <class T> static T &get(Agent &agent, World &world);
//
// and give that class to wile::bindings.
template <class... Component> struct components {
};

namespace detail
{

template <class T> using bare = std::remove_cv_t<std::remove_reference_t<T>>;

// Tells types apart with no RTTI. It is not const, so that no linker folds two of them into one.
template <class T> inline char type_tag = 0;

template <class T> struct is_duration : std::false_type {
};
template <class R, class P> struct is_duration<std::chrono::duration<R, P>> : std::true_type {
};

template <class T>
constexpr bool is_number = std::is_arithmetic_v<T> || std::is_enum_v<T> || is_duration<T>::value;
template <class T>
constexpr bool is_string = std::is_same_v<T, const char *> || std::is_same_v<T, std::string_view> ||
                           std::is_same_v<T, std::string>;

template <class T> constexpr std::size_t payload_size()
{
    static_assert(!std::is_pointer_v<T>, "pass the payload itself, not a pointer to it");
    static_assert(alignof(T) <= 16, "a payload is aligned to 16 bytes at most");
    return wile_payload_size_<T>();
}

template <class Id> constexpr int event_id(Id id)
{
    static_assert(std::is_enum_v<Id> || std::is_integral_v<Id>,
                  "an event is an enum's constant or an int");
    return static_cast<int>(id);
}

template <class T> double to_number(T value)
{
    if constexpr (is_duration<T>::value)
        return std::chrono::duration<double>(value).count();
    else if constexpr (std::is_enum_v<T>)
        return static_cast<double>(static_cast<std::underlying_type_t<T>>(value));
    else
        return static_cast<double>(value);
}

// As in an assignment to a field: an integer is truncated and clamped, and NaN gives 0.
template <class T> T from_number(double value)
{
    if constexpr (is_duration<T>::value) {
        wile_time time =
            value < 0 ? -wile_time_from_seconds(-value) : wile_time_from_seconds(value);
        return std::chrono::duration_cast<T>(std::chrono::nanoseconds(time));
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(from_number<std::underlying_type_t<T>>(value));
    } else if constexpr (std::is_same_v<T, bool>) {
        return value < 0 || value > 0;
    } else if constexpr (std::is_integral_v<T>) {
        using limits = std::numeric_limits<T>;
        if (value >= static_cast<double>((limits::max)()))
            return (limits::max)();
        if (value > static_cast<double>(limits::lowest()))
            return static_cast<T>(value);
        return value < 0 ? limits::lowest() : T{0};
    } else {
        return static_cast<T>(value);
    }
}

template <class T> constexpr int field_type()
{
    if constexpr (is_duration<T>::value)
        return WILE_TYPE_DOUBLE;
    else
        return wile_type_of_<T>();
}

// Unlike offsetof, this suits a class with virtual functions or private members.
template <class Owner, class Member> std::size_t offset_of(Member Owner::*member)
{
    std::allocator<Owner> allocator;
    Owner *room = allocator.allocate(1);
    auto offset =
        reinterpret_cast<const char *>(&(room->*member)) - reinterpret_cast<const char *>(room);
    allocator.deallocate(room, 1);
    return static_cast<std::size_t>(offset);
}

// ---- The parameters of a callable. A member's object counts as its first. ----

template <class... P> struct types {
};

template <class F, class = void> struct parameters {
    static_assert(sizeof(F) == 0, "bind a function, a member, or a lambda with no auto parameter");
};
template <class R, class... P> struct parameters<R (*)(P...)> {
    using type = types<P...>;
};
template <class R, class... P> struct parameters<R (*)(P...) noexcept> {
    using type = types<P...>;
};

template <class F> struct method;
template <class R, class... P> struct method<R(P...)> {
    template <class... Self> using with = types<Self..., P...>;
};
// clang-format off
template <class R, class... P> struct method<R(P...) const> : method<R(P...)> {};
template <class R, class... P> struct method<R(P...) &> : method<R(P...)> {};
template <class R, class... P> struct method<R(P...) const &> : method<R(P...)> {};
template <class R, class... P> struct method<R(P...) noexcept> : method<R(P...)> {};
template <class R, class... P> struct method<R(P...) const noexcept> : method<R(P...)> {};
template <class R, class... P> struct method<R(P...) & noexcept> : method<R(P...)> {};
template <class R, class... P> struct method<R(P...) const & noexcept> : method<R(P...)> {};
// clang-format on

template <class M, class C> struct parameters<M C::*, std::enable_if_t<std::is_function_v<M>>> {
    using type = typename method<M>::template with<C &>;
};
template <class M, class C> struct parameters<M C::*, std::enable_if_t<!std::is_function_v<M>>> {
    using type = types<C &>;
};

template <class M, class C> method<M> method_of(M C::*);
template <class F> struct parameters<F, std::void_t<decltype(&F::operator())>> {
    using type = typename decltype(method_of(&F::operator()))::template with<>;
};

// ---- Where each parameter's value comes from ----

enum class source { call, frame, agent, world, component, number, string, payload };

// The first of the candidates that is a T or derives from it, or void.
template <class T, class... Candidate> struct first_derived {
    using type = void;
};
template <class T, class First, class... Rest> struct first_derived<T, First, Rest...> {
    using type = std::conditional_t<std::is_base_of_v<T, First>, First,
                                    typename first_derived<T, Rest...>::type>;
};
template <class T, class... Component>
typename first_derived<T, Component...>::type *find_component(const components<Component...> *);

// The three types that a game's bindings are made for.
template <class Agent, class World, class Components> struct game_types {
    using agent = Agent;
    using world = World;
    using finder = Components;
    template <class T>
    using component =
        std::remove_pointer_t<decltype(find_component<T>(static_cast<Components *>(nullptr)))>;
};

template <class Game, class Parameter> constexpr source source_of()
{
    using T = bare<Parameter>;
    if constexpr (std::is_same_v<T, wile_call>) {
        return source::call;
    } else if constexpr (std::is_same_v<T, frame_time>) {
        return source::frame;
    } else if constexpr (is_number<T>) {
        return source::number;
    } else if constexpr (is_string<T>) {
        return source::string;
    } else if constexpr (std::is_base_of_v<T, typename Game::agent>) {
        static_assert(std::is_reference_v<Parameter>, "take the agent by reference");
        return source::agent;
    } else if constexpr (std::is_base_of_v<T, typename Game::world>) {
        static_assert(std::is_reference_v<Parameter>, "take the world by reference");
        return source::world;
    } else if constexpr (!std::is_void_v<typename Game::template component<T>>) {
        static_assert(std::is_reference_v<Parameter>, "take a component by reference");
        return source::component;
    } else {
        static_assert(std::is_convertible_v<const T &, Parameter> && !std::is_pointer_v<T>,
                      "a parameter is the agent, the world, a component, a number, a string, or a "
                      "payload by const reference");
        static_assert(payload_size<T>() > 0);
        return source::payload;
    }
}

// What the validator should know of one parameter.
struct need {
    source from;
    const void *type;
    std::size_t size;
};

template <class Game, class F, class List = typename parameters<F>::type> struct caller;

template <class Game, class F, class... P> struct caller<Game, F, types<P...>> {
    using Agent = typename Game::agent;
    using World = typename Game::world;
    using result = std::invoke_result_t<F &, P...>;

    // One more at the end, since an array cannot be empty.
    static constexpr source sources[sizeof...(P) + 1] = {source_of<Game, P>()..., source::call};

    static std::vector<need> needs()
    {
        return {need{source_of<Game, P>(), &type_tag<bare<P>>, sizeof(bare<P>)}...};
    }

    // How many of the first `count` parameters are the chart's arguments.
    static constexpr int arguments_in(std::size_t count = sizeof...(P))
    {
        int found = 0;
        for (std::size_t i = 0; i < count; i++)
            found += sources[i] == source::number || sources[i] == source::string;
        return found;
    }

    static constexpr bool takes_payload()
    {
        return ((source_of<Game, P>() == source::payload) || ...);
    }

    template <class T> static T &component(const wile_call &call)
    {
        return Game::finder::template get<T>(*static_cast<Agent *>(call.agent),
                                             *static_cast<World *>(call.world));
    }

    template <class Parameter, std::size_t Index> static decltype(auto) value(const wile_call &call)
    {
        using T = bare<Parameter>;
        constexpr source from = sources[Index];
        [[maybe_unused]] constexpr int position = arguments_in(Index);
        if constexpr (from == source::call)
            return (call);
        else if constexpr (from == source::frame)
            return frame_time(wile_time_to_seconds(call.dt));
        else if constexpr (from == source::agent)
            return *static_cast<Agent *>(call.agent);
        else if constexpr (from == source::world)
            return *static_cast<World *>(call.world);
        else if constexpr (from == source::component)
            return component<typename Game::template component<T>>(call);
        else if constexpr (from == source::number)
            return from_number<T>(position == 0 && !call.callee->argument_count
                                      ? call.argument
                                      : wile_number(&call, position));
        else if constexpr (from == source::string)
            return T(wile_string(&call, position));
        else
            return *static_cast<const T *>(call.payload);
    }

    template <std::size_t... Index>
    static result call_with(F &function, [[maybe_unused]] const wile_call &call,
                            std::index_sequence<Index...>)
    {
        return std::invoke(function, value<P, Index>(call)...);
    }

    static result call(F &function, const wile_call *call)
    {
        return call_with(function, *call, std::index_sequence_for<P...>{});
    }
};

} // namespace detail
} // namespace wile

#endif
