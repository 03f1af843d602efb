# Python. The shim is compiled into the extension, so its symbols stay hidden.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
Python_add_library(python_module MODULE WITH_SOABI ${PYTHON_SOURCES})
target_include_directories(python_module PRIVATE shim shim/runtime)
set_target_properties(python_module PROPERTIES OUTPUT_NAME _native)
bindwright_link_shim(python_module python/@NAME@)
install(TARGETS python_module DESTINATION @NAME@ COMPONENT python)
