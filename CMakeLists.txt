cmake_minimum_required(VERSION 3.20)
project(AttentionLab LANGUAGES CXX)

option(ATTENTION_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json 3.11 QUIET)
if(NOT nlohmann_json_FOUND)
  include(FetchContent)
  FetchContent_Declare(nlohmann_json URL https://github.com/nlohmann/json/releases/download/v3.12.0/json.tar.xz)
  FetchContent_MakeAvailable(nlohmann_json)
endif()

add_compile_options(-Wall -Wextra)
if(ATTENTION_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(EMSCRIPTEN)
  # Eigen vectorises through the SSE intrinsics, and keeps scratch space on the stack, past the default 64 KB.
  add_compile_options(-fwasm-exceptions -msimd128 -msse4.2 $<$<CONFIG:MinSizeRel>:-Oz>)
  add_link_options(-fwasm-exceptions -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/src/(wasm/[^/]*|model/[^.]*\\.cpp)$")
add_library(attention_core STATIC ${core_sources})
target_include_directories(attention_core PUBLIC src)
target_link_libraries(attention_core PUBLIC Eigen3::Eigen nlohmann_json::nlohmann_json)

if(EMSCRIPTEN)
  # Nearly all the time goes into these loops. Everything else is built for size, and so as one whole.
  set(hot_sources src/math/kernels.cpp src/math/fraction.cpp src/trace/trace.cpp src/trace/exactness.cpp
    src/training/model.cpp src/operations/input.cpp src/operations/product.cpp src/operations/row_by_row.cpp
    src/operations/sum.cpp)
  set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -O2)
  target_compile_options(attention_core PRIVATE -flto)
  # Only running out of memory can throw through these, which is not worth the code to unwind them.
  file(GLOB calm_sources src/math/*.cpp src/operations/*.cpp src/report/*.cpp src/trace/ex*.cpp)
  set_property(SOURCE ${calm_sources} APPEND PROPERTY COMPILE_OPTIONS -fignore-exceptions)
  add_subdirectory(src/wasm)
endif()
add_subdirectory(src/model)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests/core)
endif()
