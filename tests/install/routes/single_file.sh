#!/bin/sh
set -eu
prefix=$1
mkdir wile
cp "$prefix/share/wilechart/wile.c" "$prefix/share/wilechart/wile.h" wile
cc -o game -I. main.c guard.c chart.c alert.c wile/wile.c -lm
