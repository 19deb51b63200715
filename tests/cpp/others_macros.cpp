// wile.hpp must compile after the headers that games include, whose macros take ordinary words.
// The standard headers come first, since coping with those macros is their own affair.
#include <chrono>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#else
#define min(a, b) @
#define max(a, b) @
#define near @
#define far @
#define small @
#define hyper @
#define interface @
#define pascal @
#define cdecl @
#define CONST @
#define DELETE @
#define ERROR @
#define IN @
#define OUT @
#define OPTIONAL @
#define TEXT(text) @
#define VOID @
#endif

// cmocka 2
#define stop() @
#define skip() @
#define fail() @
#define mock() @
// Unreal
#define check(condition) @
#define verify(condition) @
#define ensure(condition) @
// Qt
#define emit @
#define signals @
#define slots @
// Xlib
#define Always @
#define Bool @
#define None @
#define Status @
#define Success @

#include <wile/wile.hpp>

#include <wile/live.h>
#include <wile/testing.h>
