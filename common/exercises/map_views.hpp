// The two ways to show a map: a small one for the terminal, and a picture of all of it.
#pragma once

#include <string>

#include "map.hpp"
#include "program/picture.hpp"

namespace course {

// The elements around the first difference, and a strip that stands for the whole array.
std::string small_map(const Map& map);

// Adds what map_picture.py draws.
void add_map(Picture& picture, const Map& map);

}  // namespace course
