# A project outside tabia. It fetches tabia from TABIA_URL if that is set, and else finds the installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(TABIA_URL)
    include(FetchContent)
    FetchContent_Declare(tabia GIT_REPOSITORY ${TABIA_URL} GIT_TAG ${TABIA_COMMIT})
    FetchContent_MakeAvailable(tabia)
else()
    find_package(tabia REQUIRED)
endif()

get_target_property(options tabia::tabia INTERFACE_COMPILE_OPTIONS)
if(options OR TARGET tabia_command OR TARGET tests)
    message(FATAL_ERROR "tabia leaks its own options or targets into a consumer")
endif()

add_executable(consumer main.cpp)
set(TABIA_MODE tabia CACHE STRING "The target to link: tabia or compiled")
target_link_libraries(consumer PRIVATE tabia::${TABIA_MODE})
