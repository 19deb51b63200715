#!/bin/sh
# shellcheck disable=SC2046 # pkg-config prints several words
set -eu
cc -o game main.c guard.c chart.c alert.c $(pkg-config --cflags --libs wilechart)
cc -o editor editor.c $(pkg-config --cflags --libs wilechart-scxml wilechart-viz)
cc -o guard_test test.c guard.c chart.c alert.c $(pkg-config --cflags --libs wilechart-testing cmocka)
