# Builds the module `peer` from SOURCE with nanobind.
cmake_minimum_required(VERSION 3.18)
project(peer CXX)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(peer ${OPTIONS} ${SOURCE})
target_link_libraries(peer PRIVATE ${LIBRARY})
