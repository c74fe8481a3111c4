// Precompiled for the unit tests.
#include "support.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
