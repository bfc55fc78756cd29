# The optional targets: the compiled mode, and each back end whose library is present. The build and the installed
# package both read this.

# It is built in the user's project, with that project's compiler and flags, and only if something links it.
if(NOT TARGET tabia::compiled)
    cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH tabia_folder)
    add_library(tabia_compiled STATIC EXCLUDE_FROM_ALL ${tabia_folder}/compiled/games.cpp ${tabia_folder}/compiled/sets.cpp)
    add_library(tabia::compiled ALIAS tabia_compiled)
    target_link_libraries(tabia_compiled PUBLIC tabia::tabia)
    target_compile_definitions(tabia_compiled PUBLIC TABIA_COMPILED)
    # A program that is being debugged should still count quickly.
    target_compile_options(tabia_compiled PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>)
endif()

function(tabia_add_backend name)
    if(NOT TARGET tabia::${name})
        add_library(tabia::${name} INTERFACE IMPORTED GLOBAL)
        target_link_libraries(tabia::${name} INTERFACE tabia::tabia ${ARGN})
    endif()
endfunction()

find_package(nlohmann_json 3.10 QUIET)
if(nlohmann_json_FOUND)
    tabia_add_backend(json $<TARGET_NAME_IF_EXISTS:nlohmann_json::nlohmann_json>)
endif()

# CaDiCaL has no CMake package.
find_path(TABIA_CADICAL_INCLUDE cadical.hpp)
find_library(TABIA_CADICAL_LIBRARY cadical)
if(TABIA_CADICAL_INCLUDE AND TABIA_CADICAL_LIBRARY)
    tabia_add_backend(cadical ${TABIA_CADICAL_LIBRARY})
    set_target_properties(tabia::cadical PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${TABIA_CADICAL_INCLUDE}
                                                    INTERFACE_COMPILE_DEFINITIONS TABIA_HAS_CADICAL)
endif()

find_path(TABIA_NAUTY_INCLUDE nauty.h PATH_SUFFIXES nauty)
find_path(TABIA_NAUTY_SPARSE_INCLUDE nausparse.h PATH_SUFFIXES nauty)
find_library(TABIA_NAUTY_LIBRARY nauty)
if(TABIA_NAUTY_INCLUDE AND TABIA_NAUTY_SPARSE_INCLUDE AND TABIA_NAUTY_LIBRARY)
    tabia_add_backend(nauty ${TABIA_NAUTY_LIBRARY})
    set_target_properties(tabia::nauty PROPERTIES INTERFACE_COMPILE_DEFINITIONS TABIA_HAS_NAUTY
                          INTERFACE_INCLUDE_DIRECTORIES "${TABIA_NAUTY_INCLUDE};${TABIA_NAUTY_SPARSE_INCLUDE}")
endif()

# These two are slow to find, so they are offered only to a project that has already found them.
if(TARGET MPI::MPI_CXX)
    tabia_add_backend(mpi MPI::MPI_CXX)
endif()
if(CMAKE_CUDA_COMPILER_LOADED)
    tabia_add_backend(cuda)
    set(tabia_cuda_options --expt-relaxed-constexpr -diag-suppress=1675)
    # CMake before 3.25.2 does not know how to ask nvcc for C++20.
    if(cuda_std_20 IN_LIST CMAKE_CUDA_COMPILE_FEATURES AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.25.2)
        set_target_properties(tabia::cuda PROPERTIES INTERFACE_COMPILE_FEATURES cuda_std_20)
    else()
        list(APPEND tabia_cuda_options -std=c++20)
    endif()
    list(JOIN tabia_cuda_options $<SEMICOLON> tabia_cuda_options)
    set_target_properties(tabia::cuda PROPERTIES INTERFACE_COMPILE_OPTIONS $<$<COMPILE_LANGUAGE:CUDA>:${tabia_cuda_options}>)
endif()
