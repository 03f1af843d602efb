# The native library that Java and C# call.
add_library(managed_library MODULE
    glue/managed/runtime/bw_managed.c
@GLUE@)
target_include_directories(managed_library PRIVATE shim shim/runtime)
set_target_properties(managed_library PROPERTIES OUTPUT_NAME @LIBRARY@)
bindwright_link_shim(managed_library managed "@PREFIX@_bw_*")
# Threads run its code as they end, so it must stay loaded.
target_link_options(managed_library PRIVATE LINKER:-z,nodelete)
