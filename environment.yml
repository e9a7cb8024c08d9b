# Builds ascsim without apt or root: create this environment, activate it, and run `make demo`.
name: ascsim
channels:
  - conda-forge
dependencies:
  - clangxx=19
  - cli11
  - cmake
  - compiler-rt=19
  - elfutils
  - fmt
  - gdb
  - gtest
  - gxx
  - libboost-devel
  - libhwy
  - make
  - ninja
  - nlohmann_json
  - onednn
  - pkg-config
  - python
  - rapidcheck
  - sleef
  - xxhash
