/* The preprocessor machinery of outline.h. Nothing here is for direct use. */
#ifndef WILE_OUTLINE_DETAIL_H
#define WILE_OUTLINE_DETAIL_H

#include <wile/row.h>

/* clang-format off */

/* MSVC's traditional preprocessor splits forwarded arguments only after one more expansion. */
#define WILE_EXPAND_(...) __VA_ARGS__
#define WILE_THIRD_(a, b, chosen, ...) chosen
#define WILE_FOURTH_(a, b, c, chosen, ...) chosen
#define WILE_BY_1_OR_2_(one, two, ...) WILE_EXPAND_(WILE_EXPAND_(WILE_THIRD_(__VA_ARGS__, two, one, 0))(__VA_ARGS__))
#define WILE_BY_2_OR_3_(two, three, ...) WILE_EXPAND_(WILE_EXPAND_(WILE_FOURTH_(__VA_ARGS__, three, two, 0))(__VA_ARGS__))

/* Under MSVC's /ZI, __LINE__ is a constant only once it has been pasted. */
#ifdef _MSC_VER
#define WILE_PASTE_NOW_(a, b) a##b
#define WILE_PASTE_(a, b) WILE_PASTE_NOW_(a, b)
#define WILE_LINE_ WILE_CAST_(int, WILE_PASTE_(__LINE__, U))
#else
#define WILE_LINE_ __LINE__
#endif

/* WILE_NAMES_ONLY keeps the names of callbacks and drops their addresses, so that a chart links
 * without its game. Otherwise a function of the wrong type is a compile error. */
#ifdef WILE_NAMES_ONLY
#define WILE_WITHHELD_ 1
#else
#define WILE_WITHHELD_ 0
#endif
#if defined(WILE_NAMES_ONLY)
#define WILE_FN_(type, function) WILE_NULL_
#elif defined(__cplusplus)
#define WILE_FN_(type, function) static_cast<type *>(function) /* NOLINT(bugprone-macro-parentheses) */
#else
#define WILE_FN_(type, function) _Generic((function), type *: (function)) /* NOLINT(bugprone-macro-parentheses) */
#endif

#define WILE_INTEGER_(size, is_unsigned) \
    (WILE_TYPE_INT8 + ((size) == 1 ? 0 : (size) == 2 ? 2 : (size) == 4 ? 4 : 6) + (is_unsigned))

#ifdef __cplusplus
#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "Wilechart's outline macros need C++17 or later"
#endif
extern "C++" {
#include <type_traits>
template <class T> constexpr int wile_type_of_()
{
    if constexpr (std::is_enum_v<T>) {
        return wile_type_of_<std::underlying_type_t<T>>();
    } else {
        static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "a field is a number, a bool or an enum");
        return std::is_same_v<T, double> ? int{WILE_TYPE_DOUBLE}
             : std::is_same_v<T, float>  ? int{WILE_TYPE_FLOAT}
             : std::is_same_v<T, bool>   ? int{WILE_TYPE_BOOL}
                                         : WILE_INTEGER_(sizeof(T), std::is_unsigned_v<T> ? 1 : 0);
    }
}
}
#define WILE_MEMBER_(type, member) (static_cast<type *>(nullptr)->member) /* NOLINT(bugprone-macro-parentheses) */
#define WILE_TYPE_OF_(value) wile_type_of_<std::decay_t<decltype(value)>>()
#define WILE_EXTERN_ extern "C"
#define WILE_WHOLE_(value) static_cast<int64_t>(value)
#define WILE_EXPRESSION_(text) text
#else
#define WILE_MEMBER_(type, member) (((type *)0)->member)
#define WILE_TYPE_OF_(value) _Generic((value), \
    double: WILE_TYPE_DOUBLE, float: WILE_TYPE_FLOAT, bool: WILE_TYPE_BOOL, \
    char: WILE_INTEGER_(1, (char)-1 > 0), \
    signed char: WILE_TYPE_INT8, unsigned char: WILE_TYPE_UINT8, \
    short: WILE_TYPE_INT16, unsigned short: WILE_TYPE_UINT16, \
    int: WILE_INTEGER_(sizeof(int), 0), unsigned: WILE_INTEGER_(sizeof(int), 1), \
    long: WILE_INTEGER_(sizeof(long), 0), unsigned long: WILE_INTEGER_(sizeof(long), 1), \
    long long: WILE_TYPE_INT64, unsigned long long: WILE_TYPE_UINT64)
#define WILE_EXTERN_ extern
/* C would take a string for a number, and a function or 0 for a string. */
#define WILE_WHOLE_(value) ((int64_t)+(value))
#define WILE_EXPRESSION_(text) _Generic((text), char *: (text), const char *: (text), void *: (text))
#endif

/* A bare 2 or 0.5 would be nanoseconds. Its type gives it away, and the validator explains. */
#define WILE_NO_UNIT_ INT64_MIN
#define WILE_DURATION_(value) \
    (WILE_TYPE_OF_(value) >= WILE_TYPE_INT64 ? WILE_WHOLE_(value) : (value) == 0 ? 0 : WILE_NO_UNIT_)
#define WILE_QUOTE_(words) #words

#define WILE_ROW_(kind, text, detail, a, b, c, number, action, batch, guard, part) \
    {WILE_ROW_##kind, WILE_LINE_, __FILE__, text, detail, \
     WILE_WHOLE_(a), WILE_WHOLE_(b), WILE_WHOLE_(c), \
     WILE_CAST_(double, number), action, batch, guard, part}
#define WILE_DATA_(kind, text, detail, a, b, c) \
    WILE_ROW_(kind, text, detail, a, b, c, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, WILE_NULL_)
#define WILE_TEXT_(kind, text) WILE_DATA_(kind, text, WILE_NULL_, 0, 0, 0)
#define WILE_VALUE_(kind, a) WILE_DATA_(kind, WILE_NULL_, WILE_NULL_, a, 0, 0)
#define WILE_MARK_(kind) WILE_VALUE_(kind, 0)
#define WILE_END_ {WILE_ROW_END, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, 0, 0, 0, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, WILE_NULL_}

/* The closing row rides in as a last argument, so that a block may be empty. */
#define WILE_NAMED_(kind, deep, ...) WILE_EXPAND_(WILE_NAMED_ROWS_(kind, deep, __VA_ARGS__, WILE_END_))
#define WILE_NAMED_ROWS_(kind, deep, name, ...) WILE_DATA_(kind, name, WILE_NULL_, deep, 0, 0), __VA_ARGS__
#define WILE_AIMED_(kind, ...) WILE_MARK_(kind), WILE_NAMED_(TARGET, 0, __VA_ARGS__)
#define WILE_BLOCK_(kind, ...) WILE_MARK_(kind), __VA_ARGS__, WILE_END_

#define WILE_ACTION_(kind, action, batch, has_argument, argument) \
    WILE_ROW_(kind, #action, WILE_NULL_, has_argument, 0, WILE_WITHHELD_, argument, WILE_FN_(wile_action_fn, action), batch, WILE_NULL_, WILE_NULL_)
#define WILE_GUARD_(kind, guard, has_argument, argument) \
    WILE_ROW_(kind, #guard, WILE_NULL_, has_argument, 0, WILE_WITHHELD_, argument, WILE_NULL_, WILE_NULL_, WILE_FN_(wile_guard_fn, guard), WILE_NULL_)
#define WILE_DO_1_(action) WILE_ACTION_(CALL, action, WILE_NULL_, 0, 0)
#define WILE_DO_2_(action, argument) WILE_ACTION_(CALL, action, WILE_NULL_, 1, argument)
#define WILE_BATCH_1_(action) WILE_ACTION_(CALL, action, WILE_FN_(wile_batch_fn, action##_batch), 0, 0)
#define WILE_BATCH_2_(action, argument) WILE_ACTION_(CALL, action, WILE_FN_(wile_batch_fn, action##_batch), 1, argument)
#define WILE_IF_1_(guard) WILE_GUARD_(IF, guard, 0, 0)
#define WILE_IF_2_(guard, argument) WILE_GUARD_(IF, guard, 1, argument)
#define WILE_EVENT_2_(id, name) WILE_DATA_(EVENT, name, WILE_NULL_, id, 0, 0)
#define WILE_EVENT_3_(id, name, type) WILE_DATA_(EVENT, name, #type, id, sizeof(type), 0)
#define WILE_FIELD_2_(type, member) WILE_FIELD_3_(type, member, #member)
#define WILE_FIELD_3_(type, member, name) \
    WILE_DATA_(FIELD, name, WILE_NULL_, offsetof(type, member), WILE_TYPE_OF_(WILE_MEMBER_(type, member)), sizeof(type))
#define WILE_SEND_2_(event, delay) WILE_SEND_3_(event, delay, WILE_NULL_)
#define WILE_SEND_3_(event, delay, id) WILE_DATA_(SEND, WILE_NULL_, id, event, WILE_DURATION_(delay), 0)

/* clang-format on */

#endif
