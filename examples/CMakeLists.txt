find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp cli/commands/*.cpp)
list(FILTER command_sources EXCLUDE REGEX "/(automorphisms|heap|main|no_gpus)\\.cpp$")
add_library(commands OBJECT ${command_sources} cli/automorphisms.cpp cli/heap.cpp)
target_link_libraries(commands PUBLIC tabia_strict tabia::json $<TARGET_NAME_IF_EXISTS:tabia::cadical>
                                      $<TARGET_NAME_IF_EXISTS:tabia::nauty> PRIVATE CLI11::CLI11)
# Most of the time goes on reading headers, so the files are joined into a few units.
set_target_properties(commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${command_sources} PROPERTIES UNITY_GROUP sets)
set(move_sources ${command_sources})
list(FILTER move_sources INCLUDE REGEX "/(moves|tour|walks)\\.cpp$")
set_source_files_properties(${move_sources} PROPERTIES UNITY_GROUP moves)
list(FILTER command_sources INCLUDE REGEX "/(command_line|cops|kriegspiel|mate|merge|pursue|quantum|verify)\\.cpp$")
set_source_files_properties(${command_sources} PROPERTIES UNITY_GROUP games)

set_source_files_properties(cli/automorphisms.cpp cli/heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(TABIA_CUDA)
    add_library(gpus STATIC cli/gpus.cu)
    target_link_libraries(gpus PRIVATE tabia::cuda tabia::compiled)
else()
    add_library(gpus STATIC cli/no_gpus.cpp)
    target_link_libraries(gpus PRIVATE tabia_strict)
endif()

function(add_program target name main)
    add_executable(${target} ${main})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE commands gpus ${ARGN})
    if(MINGW)
        # One file that runs anywhere, with the stack that other systems give a program.
        target_link_options(${target} PRIVATE -static LINKER:--stack,8388608)
    endif()
endfunction()

add_program(tabia_command tabia cli/main.cpp)
if(TABIA_MPI)
    add_program(tabia_mpi tabia-mpi mpi/main.cpp tabia::mpi)
endif()

file(GLOB example_sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS example_sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE tabia_strict)
endforeach()
