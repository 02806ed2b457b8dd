# CTest reads this in the card's build. With it, ./course test runs the tests of both builds as one.
if(DEFINED ENV{COURSE_PRACTICE_BUILD})
  subdirs("$ENV{COURSE_PRACTICE_BUILD}")
endif()
