// Notes which threads write each element of one array, for practice::writers().
#pragma once

#include "races.hpp"

namespace practice {

void note_writer(const Access& access);

}  // namespace practice
