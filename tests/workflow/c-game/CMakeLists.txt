# A game outside the checkout. With DIORAMA_URL it fetches the engine, and otherwise finds it.
cmake_minimum_required(VERSION 3.25)
project(bounce C)

if(DIORAMA_URL)
    include(FetchContent)
    FetchContent_Declare(Diorama GIT_REPOSITORY ${DIORAMA_URL} GIT_TAG main)
    FetchContent_MakeAvailable(Diorama)
else()
    find_package(Diorama 0.1 REQUIRED)
endif()

add_executable(bounce bounce.c)
target_link_libraries(bounce PRIVATE Diorama::diorama)
