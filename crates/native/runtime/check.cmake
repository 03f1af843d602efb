# Links every thunk, and fails for each symbol that nothing defines.
add_library(check MODULE EXCLUDE_FROM_ALL)
bindwright_link_shim(check check "@PREFIX@_*")
target_link_options(check PRIVATE LINKER:--no-undefined,--no-demangle)
