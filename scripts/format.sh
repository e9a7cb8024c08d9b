#!/usr/bin/env bash
# Formats every C++ and Ascend C file. With --check, only reports those that need it.
set -euo pipefail
cd "$(dirname "$0")/.."
mode=(-i)
[ "${1:-}" = --check ] && mode=(--dry-run --Werror)
git ls-files -z --cached --others --exclude-standard '*.h' '*.cpp' '*.asc' | xargs -0 clang-format-22 "${mode[@]}"
