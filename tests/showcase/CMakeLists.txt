dio_add_check(showcase ${CMAKE_CURRENT_SOURCE_DIR}/showcase.sh)
dio_add_check(showcase_keeper $<TARGET_FILE:diorama-cli> real2d check
              ${PROJECT_SOURCE_DIR}/examples/showcase/art/keeper.r2d4)
set_tests_properties(showcase_keeper PROPERTIES LABELS slow)
