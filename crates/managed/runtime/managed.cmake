# The native library that Java and C# call.
add_library(managed_library MODULE
    glue/managed/runtime/bw_managed.c
@GLUE@)
target_include_directories(managed_library PRIVATE shim shim/runtime)
target_link_libraries(managed_library PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(managed_library PROPERTIES OUTPUT_NAME @LIBRARY@)
bindwright_link_shim(managed_library managed "@PREFIX@_bw_*")
# Threads run its code as they end, so it must stay loaded.
target_link_options(managed_library PRIVATE LINKER:-z,nodelete)

# Runs commands whenever a file has changed. They follow the link of an empty library, since a
# custom command would refuse a folder with `#` in its path.
file(CONFIGURE OUTPUT step.c CONTENT "typedef int nothing;\n")
function(bindwright_add_step name files)
    add_library(${name} MODULE "${PROJECT_BINARY_DIR}/step.c")
    set_target_properties(${name} PROPERTIES LINK_DEPENDS "${files}" LIBRARY_OUTPUT_DIRECTORY steps)
    add_custom_command(TARGET ${name} POST_BUILD ${ARGN} VERBATIM)
endfunction()

# The files that a list in the source tree names, and that list.
function(bindwright_read_list variable list folder)
    file(STRINGS "${HERE}/${list}" files ENCODING UTF-8)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
    list(TRANSFORM files PREPEND "${folder}/")
    set(${variable} ${files} "${HERE}/${list}" PARENT_SCOPE)
endfunction()
