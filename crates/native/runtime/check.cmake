# Links every thunk, and fails for each symbol that nothing defines.
add_library(check MODULE EXCLUDE_FROM_ALL)
bindwright_link_shim(check check "@PREFIX@_*")
target_link_options(check PRIVATE LINKER:--no-undefined,--no-allow-shlib-undefined,--no-demangle)

# CMake doesn't know which file `-lname` is, so this one changes in its stead.
file(CONFIGURE OUTPUT binaries CONTENT "@BINARIES@")
set_property(TARGET shim PROPERTY INTERFACE_LINK_DEPENDS "${PROJECT_BINARY_DIR}/binaries")

# Blame needs every error with its whole trail, and machine code in which to follow references.
foreach(language C CXX)
    set(options "")
    if(CMAKE_${language}_COMPILER_ID MATCHES Clang)
        list(APPEND options -ferror-limit=0 -ftemplate-backtrace-limit=0)
    elseif(language STREQUAL CXX)
        list(APPEND options -ftemplate-backtrace-limit=0)
    endif()
    if(CMAKE_${language}_FLAGS MATCHES -flto)
        list(APPEND options -ffat-lto-objects)
    endif()
    target_compile_options(library INTERFACE "$<$<COMPILE_LANGUAGE:${language}>:${options}>")
endforeach()
