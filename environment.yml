# Builds ascsim without apt or root: create this environment, activate it, and run `make demo`.
name: ascsim
channels:
  - conda-forge
dependencies:
  - clangxx>=22
  - cli11
  - cmake>=4.4
  - compiler-rt>=22
  - elfutils
  - fmt
  - gdb
  - gtest
  - gxx>=16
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
