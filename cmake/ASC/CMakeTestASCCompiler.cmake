# ascsim checks its host compiler each time that it runs.
set(CMAKE_ASC_COMPILER_WORKS 1 CACHE INTERNAL "")
