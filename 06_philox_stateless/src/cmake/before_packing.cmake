# CPack takes its own folder for a pattern. With a bracket there it finds no file, and succeeds.
if(CPACK_TEMPORARY_DIRECTORY MATCHES "\\[")
  message(FATAL_ERROR " CPack cannot work with the character [ in '${CPACK_TEMPORARY_DIRECTORY}'. "
                      "Give it another folder: cpack -B FOLDER")
endif()
