#!/usr/bin/env bash
# Prints the compiler to build ascsim with: CXX if it is set, else GCC 16 or newer.
[ -n "${CXX:-}" ] && command -v "$CXX" && exit 0
for name in g++ g++-{20..16}; do
    version=$("$name" -dumpversion 2>/dev/null) && [ "${version%%.*}" -ge 16 ] && command -v "$name" && exit 0
done
echo "ascsim needs GCC 16 or newer. Where apt has no g++-16, use the environment of environment.yml." >&2
exit 1
