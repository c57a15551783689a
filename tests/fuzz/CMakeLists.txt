add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL art.c engine.c games.c mutate.c storage.c text.c)
target_sources(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/tools/diorama/pack_scripts.c)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(fuzz_targets PUBLIC baker prince_fixture squad_rules)

dio_add_test(fuzz test_fuzz.c)
target_link_libraries(test_fuzz PRIVATE fuzz_targets)

# Only scripts/fuzz.sh builds this, with Clang.
add_executable(fuzzer EXCLUDE_FROM_ALL libfuzzer.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
