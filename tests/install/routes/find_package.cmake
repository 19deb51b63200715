cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(wilechart 1.0 REQUIRED COMPONENTS wile scxml viz testing cli)

include(game.cmake)
