// Gathers the data of ./course try --picture, for one array in one launch. A launch that draws
// random numbers comes first, then an array that holds no generators' states, then the most bytes.
#pragma once

#include "counts.hpp"

namespace practice {

extern const bool wants_picture;

void picture_store(const Request& store);
void picture_launch();

}  // namespace practice
