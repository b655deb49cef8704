cmake_minimum_required(VERSION 3.25)
project(adit_examples LANGUAGES C CXX)

set(ADIT_URL "" CACHE STRING "A git URL of adit; without one the installed package is used")
set(ADIT_TAG HEAD CACHE STRING "The tag or commit to take from it")

if(ADIT_URL)
    include(FetchContent)
    FetchContent_Declare(adit GIT_REPOSITORY ${ADIT_URL} GIT_TAG ${ADIT_TAG})
    FetchContent_MakeAvailable(adit)
else()
    find_package(adit 0.1 REQUIRED)
endif()

add_executable(verify verify.c)
target_link_libraries(verify PRIVATE adit::shared)

add_executable(batch batch.cpp)
target_link_libraries(batch PRIVATE adit::static)
target_compile_features(batch PRIVATE cxx_std_17)
