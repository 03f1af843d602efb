# C#. The compiler is run by itself, since MSBuild takes longer to start than that does to finish.
find_program(DOTNET_EXECUTABLE dotnet HINTS "$ENV{DOTNET_ROOT}" REQUIRED)
get_filename_component(dotnet "${DOTNET_EXECUTABLE}" REALPATH)
get_filename_component(dotnet "${dotnet}" DIRECTORY)
function(bindwright_find_newest variable pattern)
    file(GLOB found RELATIVE "${dotnet}" "${dotnet}/${pattern}")
    list(SORT found COMPARE NATURAL)
    list(POP_BACK found newest)
    if(NOT newest)
        message(FATAL_ERROR "${dotnet} has no ${pattern}: install a .NET SDK")
    endif()
    set(${variable} "${dotnet}/${newest}" PARENT_SCOPE)
endfunction()
bindwright_find_newest(csc "sdk/*/Roslyn/bincore/csc.dll")
bindwright_find_newest(framework "packs/Microsoft.NETCore.App.Ref/*/ref/net*")
set(references System.Collections System.Console System.Linq System.Memory System.Runtime
    System.Runtime.InteropServices
    System.Text.Encoding.Extensions System.Threading)
list(TRANSFORM references REPLACE .+ "-reference:\"${framework}/\\0.dll\"")
list(JOIN references "\n" references)
file(CONFIGURE OUTPUT references.rsp CONTENT "${references}\n")
separate_arguments(flags UNIX_COMMAND "$ENV{CSFLAGS}")
set(sources "${HERE}/csharp/@ASSEMBLY@")
set(assembly "${PROJECT_BINARY_DIR}/csharp/@ASSEMBLY@")
set(native "${PROJECT_BINARY_DIR}/csharp/lib@LIBRARY@.so")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/csharp")
# The compiler can't read a path that has a quotation mark.
get_filename_component(build "${PROJECT_BINARY_DIR}" REALPATH)
file(RELATIVE_PATH build "${sources}" "${build}")
bindwright_read_list(csharp_sources csharp/@ASSEMBLY@/sources.txt "${sources}")
bindwright_add_step(csharp_assembly "${csharp_sources}" WORKING_DIRECTORY "${sources}"
    COMMAND "${CMAKE_COMMAND}" -E env DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_TieredPGO=0
        "${DOTNET_EXECUTABLE}" exec "${csc}" -nologo -noconfig -nostdlib -target:library -unsafe
        -optimize -deterministic -langversion:12 -nullable:enable -warn:9999 -codepage:65001
        "-out:\"${build}/csharp/@ASSEMBLY@.dll\"" "-doc:\"${build}/csharp/@ASSEMBLY@.xml\""
        "@\"${build}/references.rsp\"" ${flags} @sources.txt)
bindwright_add_step(csharp_native $<TARGET_FILE:managed_library>
    COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:managed_library> "${native}")
add_dependencies(csharp_native managed_library)
install(FILES "${assembly}.dll" "${assembly}.xml" "${native}" csharp/@ASSEMBLY@.props
    DESTINATION lib COMPONENT csharp)
