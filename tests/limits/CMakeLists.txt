foreach(name refusals endurance)
    dio_add_test(limits_${name} test_${name}.c child.c)
    add_dependencies(test_limits_${name} diorama-cli)
endforeach()
target_link_libraries(test_limits_refusals PRIVATE PkgConfig::MAP_LIBRARIES)
add_dependencies(test_limits_endurance diorama-squad)

# A game reads only its own folder, so this one gets a copy of its character.
foreach(file churn.js ../real2d/version-4.r2d4)
    configure_file(${file} ${PROJECT_BINARY_DIR}/scratch/limits_endurance/ COPYONLY)
endforeach()
