# Python. The shim is compiled into the extension, so its symbols stay hidden.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
add_library(python_runtime OBJECT glue/python/runtime/bw_python.c)
target_link_libraries(python_runtime PUBLIC Python::Module)
target_include_directories(python_runtime PUBLIC shim shim/runtime)
target_compile_definitions(python_runtime PUBLIC NDEBUG)
Python_add_library(python_module MODULE WITH_SOABI
@GLUE@)
target_link_libraries(python_module PRIVATE python_runtime)
set_target_properties(python_module PROPERTIES OUTPUT_NAME _native)
bindwright_link_shim(python_module python/@NAME@ PyInit__native)
install(TARGETS python_module DESTINATION @NAME@ COMPONENT python)
