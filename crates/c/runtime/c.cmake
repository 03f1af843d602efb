# C. The library is the shim itself.
add_library(c_library SHARED)
set_target_properties(c_library PROPERTIES OUTPUT_NAME @LIBRARY@)
bindwright_link_shim(c_library c/lib "@PREFIX@_*")
install(TARGETS c_library DESTINATION lib COMPONENT c)
install(DIRECTORY c/include DESTINATION . COMPONENT c)
