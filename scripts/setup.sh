#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that are missing. --lint, --browser and --bench add the tools of those jobs.
set -euo pipefail

packages=(binutils ca-certificates ccache cmake g++ gdb git ninja-build pkg-config python3 python3-dev python3-venv
          libboost-context-dev libcli11-dev libdnnl-dev libdw-dev libfmt-dev libgtest-dev libhwy-dev librapidcheck-dev
          libsleef-dev libxxhash-dev nlohmann-json3-dev)
case ${1:-} in
    --lint) packages+=(clang-format-19 clang-tidy-22) ;;
    --browser) packages+=(chromium chromium-driver) ;;
    --bench) packages+=(oclgrind) ;;
esac

# The environment of environment.yml has everything.
[ -e "${CONDA_PREFIX:-/nowhere}/lib/pkgconfig/libhwy.pc" ] && exit 0
if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing was installed. ascsim needs: ${packages[*]}" >&2
    exit 0
fi

installed() { [ "$(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }
apt_get() {
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q "$@"
}

missing=()
for package in "${packages[@]}"; do installed "$package" || missing+=("$package"); done
clang=$(compgen -c clang++- | sed -n 's/^clang++-\(1[6-9]\|[23][0-9]\)$/\1/p' | sort -n | tail -n 1 || true)
[ -n "$clang" ] && installed "clang-$clang" && ! installed "libclang-rt-$clang-dev" && missing+=("libclang-rt-$clang-dev")
[ ${#missing[@]} = 0 ] && [ -n "$clang" ] && exit 0

apt_get update
# The vendor's compiler is a clang, so kernels fare best with one. g++ serves where none is packaged.
for version in 19 20 18 17 16; do
    if [ -z "$clang" ] && apt-cache show "clang-$version" >/dev/null 2>&1; then
        clang=$version
        missing+=("clang-$version" "libclang-rt-$version-dev")
    fi
done
[ ${#missing[@]} = 0 ] || apt_get install -y --no-install-recommends "${missing[@]}"
