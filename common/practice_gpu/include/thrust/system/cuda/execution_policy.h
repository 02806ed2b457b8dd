#pragma once

#include <practice/thrust.hpp>
