cmake_minimum_required(VERSION 3.21)
project(game C)

include(FetchContent)
FetchContent_Declare(wilechart GIT_REPOSITORY ${WILECHART_URL} GIT_TAG ${WILECHART_COMMIT})
FetchContent_MakeAvailable(wilechart)

include(game.cmake)
