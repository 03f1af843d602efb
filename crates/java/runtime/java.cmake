# Java. The jar carries the native library.
find_program(JAVAC_EXECUTABLE javac HINTS "$ENV{JAVA_HOME}/bin" REQUIRED)
get_filename_component(jdk "${JAVAC_EXECUTABLE}" REALPATH)
get_filename_component(jdk "${jdk}" DIRECTORY)
# These runs are too short for the optimising compiler to pay.
set(quickly -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData)
set(jar "${jdk}/jar" ${quickly} --date=2000-01-01T00:00:00Z --create)
set(in_utf8 "${CMAKE_COMMAND}" -E env LC_ALL=C.UTF-8)
set(sources "${HERE}/java/@NAME@/src/main/java")
set(classes "${PROJECT_BINARY_DIR}/java_classes")
set(resources "${PROJECT_BINARY_DIR}/java_resources")
set(jars "${PROJECT_BINARY_DIR}/java/@NAME@")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/java")
bindwright_read_list(java_sources java/@NAME@/sources.txt "${sources}")
bindwright_add_step(java_classes "${java_sources}" WORKING_DIRECTORY "${sources}"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${classes}"
    COMMAND ${in_utf8} "${JAVAC_EXECUTABLE}" ${quickly} --release 22 -Xlint:all -parameters -g
        -proc:none -d "${classes}" @../../../sources.txt
    COMMAND ${in_utf8} ${jar} "--file=${jars}-sources.jar" @../../../sources.txt)
bindwright_add_step(java_jar "$<TARGET_FILE:java_classes>;$<TARGET_FILE:managed_library>"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${resources}/@NAME@/bindwright"
    COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_FILE:managed_library>
        "${resources}/@NAME@/bindwright"
    COMMAND ${in_utf8} ${jar} "--file=${jars}.jar" -C "${classes}" . -C "${resources}" .)
add_dependencies(java_jar java_classes managed_library)
bindwright_add_step(javadoc "${java_sources}" WORKING_DIRECTORY "${sources}"
    COMMAND ${in_utf8} "${jdk}/javadoc" -quiet -notimestamp -Xdoclint:all,-missing
        --module-source-path @NAME@=. --module @NAME@ -d "${PROJECT_BINARY_DIR}/javadoc")
set_target_properties(javadoc PROPERTIES EXCLUDE_FROM_ALL ON)
install(FILES "${jars}.jar" "${jars}-sources.jar" DESTINATION share/java COMPONENT java)
