#!/bin/sh
set -eu
prefix=$1
cmake --preset release
cmake --build --preset release
cmake --install build-release --prefix "$prefix"
