// What an exercise's line in CMakeLists.txt says about it. The build generates the definition.
#pragma once

namespace course {

enum class RunsOn { cpu, either, gpu };

struct About {
  const char* name;
  const char* readme;  // from the top of the repository
  RunsOn runs_on;
};

extern const About about;

}  // namespace course
