# The headers must mean what they meant to the generator, so no build type defines NDEBUG.
foreach(language C CXX)
    string(PREPEND CMAKE_${language}_FLAGS "-O2 ")
    set(CMAKE_${language}_FLAGS_RELEASE "")
    set(CMAKE_${language}_FLAGS_RELWITHDEBINFO "-g")
    set(CMAKE_${language}_FLAGS_MINSIZEREL "-Os")
    set(CMAKE_${language}_VISIBILITY_PRESET hidden)
    # The usual `-Wl,` would split a run path at each comma.
    set(CMAKE_SHARED_LIBRARY_RUNTIME_${language}_FLAG "-Xlinker -rpath=")
    set(CMAKE_SHARED_MODULE_RUNTIME_${language}_FLAG "-Xlinker -rpath=")
endforeach()
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
add_compile_options(-ffunction-sections -fdata-sections -fno-plt -fno-semantic-interposition)
find_library(MATH_LIBRARY m)
get_filename_component(HERE . REALPATH)

# What it takes to use the library, and all that a host's binary is linked from.
add_library(library INTERFACE)
add_library(shim INTERFACE)
target_link_libraries(shim INTERFACE library -pthread $<$<BOOL:${MATH_LIBRARY}>:m>)

function(bindwright_add_objects target)
    add_library(${target} OBJECT ${ARGN})
    target_sources(shim INTERFACE $<TARGET_OBJECTS:${target}>)
endfunction()

# Resolves each folder, since the way to it from here may be gone when the binary is loaded.
function(bindwright_search_at_run_time)
    foreach(folder IN LISTS ARGN)
        get_filename_component(folder "${folder}" ABSOLUTE)
        list(APPEND CMAKE_INSTALL_RPATH "${folder}")
    endforeach()
    set(CMAKE_INSTALL_RPATH "${CMAKE_INSTALL_RPATH}" PARENT_SCOPE)
endfunction()

# Exports these symbols too. Each becomes a pattern, which need not match anything.
function(bindwright_share)
    list(JOIN ARGN "*; " patterns)
    set(SHARED_SYMBOLS "${patterns}*;" PARENT_SCOPE)
    set(CMAKE_CXX_VISIBILITY_PRESET default PARENT_SCOPE)
endfunction()

# Links a host's binary in `folder`, with only the symbols that match `exports` of the shim's own.
function(bindwright_link_shim target folder exports)
    set(script "${PROJECT_BINARY_DIR}/${target}.map")
    file(CONFIGURE OUTPUT "${script}"
        CONTENT "{ global: ${exports}; ${SHARED_SYMBOLS} local: *; };\n")
    target_link_libraries(${target} PRIVATE shim)
    # The older kind of run path also serves the libraries that the library needs.
    target_link_options(${target} PRIVATE
        LINKER:--version-script=${target}.map
        LINKER:--gc-sections,-Bsymbolic-functions,--disable-new-dtags)
    set_target_properties(${target} PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}" LINK_DEPENDS "${script}")
endfunction()
