// What an exercise's line in CMakeLists.txt says about it. The build generates the definition.
// It includes nothing, so that each definition compiles in no time.
#pragma once

namespace course {

struct PictureData;
PictureData finale();

struct About {
  const char* name;
  const char* readme;  // from the top of the repository

  // Of a lab alone.
  int stages = 0;
  PictureData (*finale)() = nullptr;
  const char* picture_script = nullptr;
};

extern const About about;

}  // namespace course
