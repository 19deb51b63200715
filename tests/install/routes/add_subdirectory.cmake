cmake_minimum_required(VERSION 3.21)
project(game C)

add_subdirectory(wilechart)

include(game.cmake)
