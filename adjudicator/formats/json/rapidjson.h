// RapidJSON's parser, as the sanitizers can bear it.
#pragma once

// RapidJSON 1.1 adds an offset to a null pointer to see that a new stack must grow.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#ifdef __clang__
#pragma clang attribute pop
#endif
