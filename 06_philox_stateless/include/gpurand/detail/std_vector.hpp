// <vector>, kept safe from a program's min and max macros as portability.hpp's headers are.
#pragma once

#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <vector>
#pragma pop_macro("max")
#pragma pop_macro("min")
