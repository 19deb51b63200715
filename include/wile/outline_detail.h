/* The preprocessor machinery of outline.h. Nothing here is for direct use. */
#ifndef WILE_OUTLINE_DETAIL_H
#define WILE_OUTLINE_DETAIL_H

#include <wile/row.h>

/* clang-format off */

/* MSVC's traditional preprocessor splits forwarded arguments only after one more expansion. */
#define WILE_EXPAND_(...) __VA_ARGS__
#define WILE_THIRD_(a, b, chosen, ...) chosen
#define WILE_FOURTH_(a, b, c, chosen, ...) chosen
#define WILE_FIFTH_(a, b, c, d, chosen, ...) chosen
#define WILE_BY_1_OR_2_(one, two, ...) WILE_EXPAND_(WILE_EXPAND_(WILE_THIRD_(__VA_ARGS__, two, one, 0))(__VA_ARGS__))
#define WILE_BY_2_OR_3_(two, three, ...) WILE_EXPAND_(WILE_EXPAND_(WILE_FOURTH_(__VA_ARGS__, three, two, 0))(__VA_ARGS__))
#define WILE_BY_3_OR_4_(three, four, ...) WILE_EXPAND_(WILE_EXPAND_(WILE_FIFTH_(__VA_ARGS__, four, three, 0))(__VA_ARGS__))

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
#define WILE_SPELT_(words) words /* for `wile compile` */
#else
#define WILE_WITHHELD_ 0
#define WILE_SPELT_(words) WILE_NULL_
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
template <class T> constexpr bool wile_is_text_ = std::is_same_v<std::decay_t<T>, char *> || std::is_same_v<std::decay_t<T>, const char *>;
template <class T> constexpr auto wile_unless_text_(const T &value)
{
    if constexpr (wile_is_text_<const T &>) return 0; else return value;
}
/* A std::chrono duration is known by its `period`, so that this header need not include <chrono>. */
template <class T, class = void> inline constexpr bool wile_is_chrono_ = false;
template <class T> inline constexpr bool wile_is_chrono_<T, std::void_t<typename T::period>> = true;
template <class T> constexpr double wile_as_number_(const T &value)
{
    if constexpr (wile_is_chrono_<T>) return static_cast<double>(value.count()) * T::period::num / T::period::den;
    else return static_cast<double>(value);
}
template <class T> constexpr auto wile_as_time_(const T &value)
{
    if constexpr (wile_is_chrono_<T>) return WILE_SECONDS(wile_as_number_(value)); else return value;
}
template <class T> constexpr size_t wile_payload_size_()
{
    static_assert(std::is_trivially_copyable_v<T>, "a payload is copied as bytes, so it must be trivially copyable");
    return sizeof(T);
}
template <class T> constexpr const char *wile_if_text_(const T &value)
{
    if constexpr (wile_is_text_<const T &>) return value; else return nullptr;
}
}
#define WILE_MEMBER_(type, member) (static_cast<type *>(nullptr)->member) /* NOLINT(bugprone-macro-parentheses) */
#define WILE_TYPE_OF_(value) wile_type_of_<std::decay_t<decltype(value)>>()
#define WILE_EXTERN_ extern "C"
#define WILE_WHOLE_(value) static_cast<int64_t>(value)
#define WILE_EXPRESSION_(text) text
#define WILE_IS_TEXT_(value) (wile_is_text_<decltype(value)> ? 1 : 0)
#define WILE_UNLESS_TEXT_(value) wile_unless_text_(value)
#define WILE_TEXT_OR_(value, otherwise) (WILE_IS_TEXT_(value) ? wile_if_text_(value) : (otherwise))
#define WILE_AS_TIME_(value) wile_as_time_(value)
#define WILE_AS_NUMBER_(value) wile_as_number_(value)
#define WILE_IS_CHRONO_(value) wile_is_chrono_<std::decay_t<decltype(value)>>
#define WILE_PAYLOAD_SIZE_(type) wile_payload_size_<type>()
#define WILE_RECAST_(type, value) reinterpret_cast<type>(value)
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
/* Where a number goes, so may the text of an expression. These take the two apart. */
#define WILE_IS_TEXT_(value) _Generic((value), char *: 1, const char *: 1, default: 0)
#define WILE_UNLESS_TEXT_(value) _Generic((value), char *: 0, const char *: 0, default: (value))
#define WILE_TEXT_OR_(value, otherwise) _Generic((value), char *: (value), const char *: (value), default: (otherwise))
#define WILE_AS_TIME_(value) (value)
#define WILE_AS_NUMBER_(value) ((double)(value))
#define WILE_IS_CHRONO_(value) 0
#define WILE_PAYLOAD_SIZE_(type) sizeof(type)
#define WILE_RECAST_(type, value) ((type)(value))
#endif
#define WILE_IF_TEXT_(value) WILE_TEXT_OR_(value, WILE_NULL_)

/* A row has no member for a context or a getter, so these ride in `part` and `guard`. */
#ifdef WILE_NAMES_ONLY
#define WILE_CONTEXT_(context) WILE_NULL_
#define WILE_GETTER_FN_(getter) WILE_NULL_
#else
#define WILE_CONTEXT_(context) WILE_CAST_(const wile_row *, WILE_CAST_(const void *, context))
#define WILE_GETTER_FN_(getter) WILE_RECAST_(wile_guard_fn *, WILE_RECAST_(void (*)(void), WILE_FN_(wile_getter_fn, getter)))
#endif

/* A bare 2 or 0.5 would be nanoseconds. Its type gives it away, and the validator explains. */
#define WILE_NO_UNIT_ INT64_MIN
#define WILE_DURATION_(value) WILE_NEEDING_UNIT_(WILE_AS_TIME_(value))
#define WILE_NEEDING_UNIT_(value) \
    (WILE_TYPE_OF_(value) >= WILE_TYPE_INT64 ? WILE_WHOLE_(value) : (value) == 0 ? 0 : WILE_NO_UNIT_)
#define WILE_TIME_UNLESS_TEXT_(value) WILE_DURATION_(WILE_UNLESS_TEXT_(value))
#define WILE_QUOTE_(words) #words

#define WILE_ROW_(kind, text, detail, a, b, c, number, action, batch, guard, part) \
    {kind, WILE_LINE_, __FILE__, text, detail, \
     WILE_WHOLE_(a), WILE_WHOLE_(b), WILE_WHOLE_(c), \
     WILE_AS_NUMBER_(number), action, batch, guard, part}
#define WILE_DATA_(kind, text, detail, a, b, c) \
    WILE_ROW_(kind, text, detail, a, b, c, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, WILE_NULL_)
#define WILE_TEXT_(kind, text) WILE_DATA_(kind, text, WILE_NULL_, 0, 0, 0)
#define WILE_VALUE_(kind, a) WILE_DATA_(kind, WILE_NULL_, WILE_NULL_, a, 0, 0)
#define WILE_MARK_(kind) WILE_VALUE_(kind, 0)
#define WILE_END_ {WILE_ROW_END, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, 0, 0, 0, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, WILE_NULL_}

/* The closing row rides in as a last argument, so that a block may be empty. */
#define WILE_NAMED_(kind, deep, ...) WILE_EXPAND_(WILE_NAMED_ROWS_(kind, deep, __VA_ARGS__, WILE_END_))
#define WILE_NAMED_ROWS_(kind, deep, name, ...) WILE_DATA_(kind, name, WILE_NULL_, deep, 0, 0), __VA_ARGS__
#define WILE_AIMED_(kind, ...) WILE_MARK_(kind), WILE_NAMED_(WILE_ROW_TARGET, 0, __VA_ARGS__)
#define WILE_BLOCK_(kind, ...) WILE_MARK_(kind), __VA_ARGS__, WILE_END_

#define WILE_TIMER_(kind, duration) WILE_DATA_(kind, WILE_IF_TEXT_(duration), WILE_NULL_, WILE_TIME_UNLESS_TEXT_(duration), 0, 0)
#define WILE_AFTER_(shortest, longest, is_drawn) \
    WILE_ROW_(WILE_ROW_AFTER, WILE_IF_TEXT_(shortest), WILE_IF_TEXT_(longest), WILE_TIME_UNLESS_TEXT_(shortest), WILE_TIME_UNLESS_TEXT_(longest), is_drawn, \
              WILE_IS_TEXT_(shortest), WILE_NULL_, WILE_NULL_, WILE_NULL_, WILE_NULL_)

/* A function's use, with no arguments or with some. */
#define WILE_USE_1_(kind, name, bound, action, batch, guard) \
    WILE_ROW_(kind, name, WILE_NULL_, 0, 0, bound, 0, action, batch, guard, WILE_NULL_)
#define WILE_USE_2_(kind, name, bound, action, batch, guard, arguments) \
    WILE_ROW_(kind, name, WILE_TEXT_OR_(arguments, #arguments), !WILE_IS_TEXT_(arguments), 0, bound, WILE_UNLESS_TEXT_(arguments), action, batch, guard, WILE_NULL_)
#define WILE_BIND_(kind, name, words, action, batch, guard, context) \
    WILE_ROW_(kind, name, WILE_SPELT_(words), 0, 0, WILE_WITHHELD_, 0, action, batch, guard, WILE_CONTEXT_(context))
#define WILE_DO_1_(action) WILE_USE_1_(WILE_ROW_CALL, #action, WILE_WITHHELD_, WILE_FN_(wile_action_fn, action), WILE_NULL_, WILE_NULL_)
#define WILE_DO_2_(action, arguments) WILE_USE_2_(WILE_ROW_CALL, #action, WILE_WITHHELD_, WILE_FN_(wile_action_fn, action), WILE_NULL_, WILE_NULL_, arguments)
#define WILE_DO_NAME_1_(name) WILE_USE_1_(WILE_ROW_CALL, name, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_)
#define WILE_DO_NAME_2_(name, arguments) WILE_USE_2_(WILE_ROW_CALL, name, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, arguments)
#define WILE_BATCH_1_(action) WILE_USE_1_(WILE_ROW_CALL, #action, WILE_WITHHELD_, WILE_FN_(wile_action_fn, action), WILE_FN_(wile_batch_fn, action##_batch), WILE_NULL_)
#define WILE_BATCH_2_(action, arguments) WILE_USE_2_(WILE_ROW_CALL, #action, WILE_WITHHELD_, WILE_FN_(wile_action_fn, action), WILE_FN_(wile_batch_fn, action##_batch), WILE_NULL_, arguments)
#define WILE_IF_1_(guard) WILE_USE_1_(WILE_ROW_IF, #guard, WILE_WITHHELD_, WILE_NULL_, WILE_NULL_, WILE_FN_(wile_guard_fn, guard))
#define WILE_IF_2_(guard, arguments) WILE_USE_2_(WILE_ROW_IF, #guard, WILE_WITHHELD_, WILE_NULL_, WILE_NULL_, WILE_FN_(wile_guard_fn, guard), arguments)
#define WILE_EVENT_2_(id, name) WILE_DATA_(WILE_ROW_EVENT, name, WILE_NULL_, id, 0, 0)
#define WILE_EVENT_3_(id, name, type) WILE_DATA_(WILE_ROW_EVENT, name, #type, id, WILE_PAYLOAD_SIZE_(type), 0)
#define WILE_FIELD_2_(type, member) WILE_FIELD_3_(type, member, #member)
#define WILE_FIELD_3_(type, member, name) \
    WILE_DATA_(WILE_ROW_FIELD, name, WILE_SPELT_(#type ";" #member), offsetof(type, member), WILE_TYPE_OF_(WILE_MEMBER_(type, member)), sizeof(type))
#define WILE_SEND_2_(event, delay) WILE_SEND_3_(event, delay, WILE_NULL_)
#define WILE_SEND_3_(event, delay, id) WILE_DATA_(WILE_ROW_SEND, WILE_NULL_, id, event, WILE_DURATION_(delay), 0)
#define WILE_SEND_NAME_2_(name, delay) WILE_SEND_NAME_3_(name, delay, WILE_NULL_)
#define WILE_SEND_NAME_3_(name, delay, id) WILE_DATA_(WILE_ROW_SEND, name, id, 0, WILE_TIME_UNLESS_TEXT_(delay), 0), WILE_TEXT_(WILE_ROW_DELAY, WILE_IF_TEXT_(delay))
#define WILE_WORLD_FIELD_2_(type, member) WILE_WORLD_FIELD_3_(type, member, #member)
#define WILE_WORLD_FIELD_3_(type, member, name) \
    WILE_DATA_(WILE_ROW_WORLD_FIELD, name, WILE_SPELT_(#type ";" #member), offsetof(type, member), WILE_TYPE_OF_(WILE_MEMBER_(type, member)), sizeof(type))
#define WILE_GETTER_(name, type, words, getter, setter, has_setter, context) \
    WILE_ROW_(WILE_ROW_GETTER, name, WILE_SPELT_(words), has_setter, type, 0, 0, setter, WILE_NULL_, WILE_GETTER_FN_(getter), WILE_CONTEXT_(context))
#define WILE_GETTER_3_(name, type, getter) WILE_GETTER_(name, type, #getter, getter, WILE_NULL_, 0, WILE_NULL_)
#define WILE_GETTER_4_(name, type, getter, context) WILE_GETTER_(name, type, #getter ";;" #context, getter, WILE_NULL_, 0, context)
#define WILE_MOUNT_1_(part) WILE_MOUNT_2_(part, WILE_NULL_)
#define WILE_MOUNT_2_(part, arguments) WILE_ROW_(WILE_ROW_MOUNT, WILE_NULL_, WILE_EXPRESSION_(arguments), 0, 0, 0, 0, WILE_NULL_, WILE_NULL_, WILE_NULL_, part)
#define WILE_CONSTANT_1_(name) WILE_CONSTANT_2_(#name, name)
#define WILE_CONSTANT_2_(name, value) \
    WILE_ROW_(WILE_ROW_CONSTANT, name, WILE_IF_TEXT_(value), !WILE_IS_TEXT_(value), WILE_IS_CHRONO_(value), 0, WILE_UNLESS_TEXT_(value), WILE_NULL_, WILE_NULL_, WILE_NULL_, WILE_NULL_)

/* A constant's row for each of up to 32 names. */
#define WILE_EACH_1_(first) WILE_CONSTANT_1_(first)
#define WILE_EACH_2_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_1_(__VA_ARGS__))
#define WILE_EACH_3_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_2_(__VA_ARGS__))
#define WILE_EACH_4_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_3_(__VA_ARGS__))
#define WILE_EACH_5_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_4_(__VA_ARGS__))
#define WILE_EACH_6_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_5_(__VA_ARGS__))
#define WILE_EACH_7_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_6_(__VA_ARGS__))
#define WILE_EACH_8_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_7_(__VA_ARGS__))
#define WILE_EACH_9_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_8_(__VA_ARGS__))
#define WILE_EACH_10_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_9_(__VA_ARGS__))
#define WILE_EACH_11_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_10_(__VA_ARGS__))
#define WILE_EACH_12_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_11_(__VA_ARGS__))
#define WILE_EACH_13_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_12_(__VA_ARGS__))
#define WILE_EACH_14_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_13_(__VA_ARGS__))
#define WILE_EACH_15_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_14_(__VA_ARGS__))
#define WILE_EACH_16_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_15_(__VA_ARGS__))
#define WILE_EACH_17_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_16_(__VA_ARGS__))
#define WILE_EACH_18_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_17_(__VA_ARGS__))
#define WILE_EACH_19_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_18_(__VA_ARGS__))
#define WILE_EACH_20_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_19_(__VA_ARGS__))
#define WILE_EACH_21_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_20_(__VA_ARGS__))
#define WILE_EACH_22_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_21_(__VA_ARGS__))
#define WILE_EACH_23_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_22_(__VA_ARGS__))
#define WILE_EACH_24_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_23_(__VA_ARGS__))
#define WILE_EACH_25_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_24_(__VA_ARGS__))
#define WILE_EACH_26_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_25_(__VA_ARGS__))
#define WILE_EACH_27_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_26_(__VA_ARGS__))
#define WILE_EACH_28_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_27_(__VA_ARGS__))
#define WILE_EACH_29_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_28_(__VA_ARGS__))
#define WILE_EACH_30_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_29_(__VA_ARGS__))
#define WILE_EACH_31_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_30_(__VA_ARGS__))
#define WILE_EACH_32_(first, ...) WILE_CONSTANT_1_(first), WILE_EXPAND_(WILE_EACH_31_(__VA_ARGS__))
#define WILE_33RD_(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, chosen, ...) chosen
#define WILE_EACH_(...) WILE_EXPAND_(WILE_EXPAND_(WILE_33RD_(__VA_ARGS__, \
    WILE_EACH_32_, WILE_EACH_31_, WILE_EACH_30_, WILE_EACH_29_, WILE_EACH_28_, WILE_EACH_27_, WILE_EACH_26_, WILE_EACH_25_, \
    WILE_EACH_24_, WILE_EACH_23_, WILE_EACH_22_, WILE_EACH_21_, WILE_EACH_20_, WILE_EACH_19_, WILE_EACH_18_, WILE_EACH_17_, \
    WILE_EACH_16_, WILE_EACH_15_, WILE_EACH_14_, WILE_EACH_13_, WILE_EACH_12_, WILE_EACH_11_, WILE_EACH_10_, WILE_EACH_9_, \
    WILE_EACH_8_, WILE_EACH_7_, WILE_EACH_6_, WILE_EACH_5_, WILE_EACH_4_, WILE_EACH_3_, WILE_EACH_2_, WILE_EACH_1_, 0))(__VA_ARGS__))

/* clang-format on */

#endif
