# Joins the files of the HTML page into one string literal. The scripts' order is that of the page's sections.
set(page_folder "${PROJECT_SOURCE_DIR}/src/report/page")
set(page_scripts common.js searches.js diagnostics.js timeline.js roofline.js launches.js)

set(scripts "")
foreach(name IN LISTS page_scripts)
  file(READ "${page_folder}/${name}" script)
  string(APPEND scripts "${script}")
endforeach()
file(READ "${page_folder}/page.css" style)
file(READ "${page_folder}/page.html" page)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/page.inc" CONTENT "R\"ascsim_page(@page@)ascsim_page\"\n" @ONLY)

file(GLOB page_files "${page_folder}/*")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set_source_files_properties(src/report/html.cpp PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/generated")
