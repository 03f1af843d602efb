set(CARGO_EXECUTABLE "$ENV{CARGO}")
if(NOT CARGO_EXECUTABLE)
    set(CARGO_EXECUTABLE cargo)
endif()
set(archive "${PROJECT_BINARY_DIR}/cargo/release/lib@CRATE@.a")
add_custom_target(thunks
    COMMAND "${CARGO_EXECUTABLE}" build --quiet --release --message-format=short
        --target-dir "${PROJECT_BINARY_DIR}/cargo"
    WORKING_DIRECTORY "${HERE}/shim" BYPRODUCTS "${archive}" VERBATIM)
add_dependencies(library thunks)
target_link_libraries(library INTERFACE
    -Wl,--whole-archive "${archive}" -Wl,--no-whole-archive ${CMAKE_DL_LIBS})
