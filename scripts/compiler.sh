#!/usr/bin/env bash
# Prints the compiler to build ascsim with: CXX if it is set, else the newest clang from 16 on, else g++.
for name in "${CXX:-}" clang++-{30..16} g++; do
    if [ -n "$name" ] && command -v "$name"; then exit 0; fi
done
echo "no C++ compiler was found; 'make setup' installs one" >&2
exit 1
