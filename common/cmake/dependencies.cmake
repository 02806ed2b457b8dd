# What every lesson needs beside the toolkit. ./course gets whatever is missing.
find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(doctest 2.4.8 CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

# For the tools that need only the standard library. It stays the same when COURSE_PYTHON changes,
# since another command line for the practice GPU's compiler would compile every kernel again.
find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)
