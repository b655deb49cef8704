#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

/// Fails the test unless `property`, a function that uses RC_ASSERT, holds for a hundred generated arguments.
#define EXPECT_PROPERTY(...) EXPECT_TRUE(rc::check(__VA_ARGS__))
