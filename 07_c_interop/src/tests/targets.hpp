// Lets one test run on either processor.
#pragma once

#include <gpurand/gpurand.h>

#include "testing/testing.hpp"

inline gpurand_target target_of(course::Memory memory) {
  return memory == course::Memory::gpu ? gpurand_gpu(nullptr) : gpurand_cpu();
}

#define REQUIRE_OK(...) REQUIRE(std::string(gpurand_status_text(__VA_ARGS__)) == "success")

// One test case for each processor, from a function that takes a course::Memory.
#define TEST_ON_BOTH(claim, function)                 \
  TEST_CASE(claim) { function(course::Memory::cpu); } \
  TEST_CASE("GPU: " claim) { function(course::Memory::gpu); }
