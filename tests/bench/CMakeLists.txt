dio_add_test(bench_race test_race.c ${PROJECT_SOURCE_DIR}/bench/race.c)
target_include_directories(test_bench_race PRIVATE ${PROJECT_SOURCE_DIR}/bench)
dio_add_check(bench_command ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:diorama-bench>)
