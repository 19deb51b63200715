"""Two small games that share a chart, as files by their paths: a bat in C, and a moth in C++."""

FILES = {}

FILES["charts/scare.wile"] = r"""
const SCARE = 5
"""

FILES["charts/flier.wile"] = r"""
import "scare.wile"
field height: float = 0

state Hang {
  on noise when event.loudness > SCARE -> Fly do hear
  when height != height -> Lost
}
state Fly { when height < 0 -> Hang }
state Lost { when height == 0 -> Hang }
"""

FILES["include/cave_bat.h"] = r"""
#ifndef CAVE_BAT_H
#define CAVE_BAT_H

#include <wile/wile.h>

enum { EV_NOISE };

typedef struct noise {
    float loudness;
} noise;

typedef struct bat {
    float height, heard;
    WILE_BRAIN(BAT_BRAIN) brain;
} bat;

#endif
"""

FILES["bat/bat_bindings.c"] = r"""
#include <cave_bat.h>

static void hear(const wile_call *call)
{
    bat *self = call->agent;
    const noise *sound = call->payload;
    self->heard = sound->loudness;
}

WILE_CHART(bat_bindings, WILE_AGENT(bat, brain), WILE_FIELD(bat, height),
    WILE_EVENT(EV_NOISE, "noise", noise), WILE_PAYLOAD(EV_NOISE, noise, loudness),
    WILE_BIND_ACTION(hear), WILE_NEEDS("hear", noise));
"""

FILES["bat/bat_game.c"] = r"""
/* Prints where a noise of 7 leaves a bat, and where a height that is NaN does. */
#include "bat_ai.h"

#include <cave_bat.h>
#include <math.h>
#include <stdio.h>

int main(void)
{
    wile_env env = {0};
    bat one = {0};
    wile_start(&env, &bat_ai_compiled, &one);
    bat_ai_send(&env, &one, EV_NOISE, &(noise){7}, sizeof(noise));
    printf("%s %g ", wile_active_name(&env, &bat_ai_compiled, &one), (double)one.heard);

    wile_start(&env, &bat_ai_compiled, &one);
    one.height = NAN;
    bat_ai_tick(&env, &one, WILE_MS(16));
    puts(wile_active_name(&env, &bat_ai_compiled, &one));
    return 0;
}
"""

FILES["bat/CMakeLists.txt"] = r"""
# One chart compiled whole, by each way of giving it bindings in C.
cmake_minimum_required(VERSION 3.21)
project(bat C)
find_package(wilechart REQUIRED)

foreach(game from_sources from_file)
  add_executable(${game} bat_game.c)
  target_link_libraries(${game} PRIVATE wile::wile)
  target_include_directories(${game} PRIVATE ../include)
  target_compile_definitions(${game} PRIVATE BAT_BRAIN=16)
  target_compile_options(${game} PRIVATE -O1 -ffast-math)
endforeach()

wile_compile_chart(from_sources NAME bat_ai CHART ../charts/flier.wile BINDINGS bat_bindings
                   SOURCES bat_bindings.c INCLUDE bat_bindings.c OUTPUT ${CMAKE_SOURCE_DIR}/made/bat_ai.c)

wile_add_bindings(lint BINDINGS bat_bindings SOURCES bat_bindings.c OUTPUT bat.bindings
                  INCLUDE_DIRECTORIES ../include DEFINITIONS BAT_BRAIN=16 CHARTS ../charts/flier.wile LINT)
wile_compile_chart(from_file NAME bat_ai CHART ../charts/flier.wile
                   BINDINGS ${CMAKE_BINARY_DIR}/bat.bindings INCLUDE bat_bindings.c)
"""

FILES["moth/moth.hpp"] = r"""
#ifndef MOTH_HPP
#define MOTH_HPP

#include <wile/wile.hpp>

struct Noise {
    float loudness;
};

struct Moth {
    float height = 0;
    WILE_BRAIN(16) brain;
};

void hear(const Noise &noise);

inline wile::bindings<Moth> moth_bindings()
{
    wile::bindings<Moth> all;
    return all.brain(&Moth::brain)
        .field("height", &Moth::height)
        .event<Noise>(0, "noise")
        .payload("loudness", &Noise::loudness)
        .action("hear", hear);
}

#endif
"""

FILES["moth/moth_game.cpp"] = r"""
// Prints whether the chart in a file takes the code, and what a callback throws through it.
#include "moth.hpp"
#include "moth_ai.h"

#include <cstdio>
#include <stdexcept>

void hear(const Noise &)
{
    throw std::runtime_error("too loud");
}

int main(int, char **argv)
{
    wile::chart<Moth> chart(moth_bindings(), argv[1]);
    std::puts(chart.use_code(moth_ai_code) == WILE_OK ? "compiled" : chart.report().c_str());
    wile_env env{};
    Moth moth;
    chart.start(env, moth);
    try {
        chart.send(env, moth, 0, Noise{100});
    } catch (const std::runtime_error &error) {
        std::puts(error.what());
    }
}
"""

FILES["moth/CMakeLists.txt"] = r"""
# Bindings in C++, in a target with the settings of a large game.
cmake_minimum_required(VERSION 3.21)
project(moth C CXX)
find_package(wilechart REQUIRED)

add_executable(moth moth_game.cpp)
target_link_libraries(moth PRIVATE wile::text)
target_compile_features(moth PRIVATE cxx_std_17)
target_compile_options(moth PRIVATE -fno-asynchronous-unwind-tables)
target_precompile_headers(moth PRIVATE <cstdio>)
set_target_properties(moth PROPERTIES UNITY_BUILD ON)
wile_compile_chart(moth NAME moth_ai CHART ../charts/flier.wile BINDINGS moth_bindings HEADER moth.hpp)
"""
