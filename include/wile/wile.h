/* Wilechart: statecharts for game AI. This header gathers the core, the CMake target wile::wile. */
#ifndef WILE_WILE_H
#define WILE_WILE_H

#include <wile/builder.h>
#include <wile/chart.h>
#include <wile/check.h>
#include <wile/compiled.h>
#include <wile/coverage.h>
#include <wile/judge.h>
#include <wile/machine.h>
#include <wile/outline.h>
#include <wile/paths.h>
#include <wile/record.h>
#include <wile/snapshot.h>
#include <wile/view.h>
#include <wile/watch.h>
#include <wile/why.h>

#endif
