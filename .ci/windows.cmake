# Debian's packages of headers name /usr/include, which would give a cross-compiler Linux's C library. This keeps CMake
# from passing that folder on.
list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
