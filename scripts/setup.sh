#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that are missing. --lint, --browser and --bench add the tools of those jobs.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(binutils ca-certificates ccache cmake gdb git libc6-dev ninja-build pkg-config python3 python3-dev python3-venv
          libboost-context-dev libcli11-dev libdnnl-dev libdw-dev libfmt-dev libgtest-dev libhwy-dev librapidcheck-dev
          libsleef-dev libxxhash-dev nlohmann-json3-dev)
case ${1:-} in
    --lint) packages+=(clang-22 clang-format-22 clang-tidy-22 libclang-rt-22-dev) ;;
    --browser) packages+=(chromium chromium-driver) ;;
    --bench) packages+=(oclgrind) ;;
esac

# The environment of environment.yml has everything.
[ -e "${CONDA_PREFIX:-/nowhere}/lib/pkgconfig/libhwy.pc" ] && exit 0
if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing was installed. ascsim needs GCC 16, CMake 4.4 and: ${packages[*]}" >&2
    exit 0
fi

installed() { [ "$(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }
packaged() { apt-cache show "$1" >/dev/null 2>&1; }
apt_get() {
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q "$@"
}
has_gcc() { scripts/compiler.sh >/dev/null 2>&1; }

install_packages() {
    local missing=() clang
    for package in "${packages[@]}"; do installed "$package" || missing+=("$package"); done
    clang=$(compgen -c clang++- | sed -n 's/^clang++-\(19\|[23][0-9]\)$/\1/p' | sort -n | tail -n 1 || true)
    [ -n "$clang" ] && installed "clang-$clang" && ! installed "libclang-rt-$clang-dev" && missing+=("libclang-rt-$clang-dev")
    [ ${#missing[@]} = 0 ] && [ -n "$clang" ] && has_gcc && return

    apt_get update
    if ! has_gcc; then
        # Says what to do instead, before anything is installed in vain.
        packaged g++-16 || scripts/compiler.sh
        missing+=(g++ g++-16)
    fi
    # The vendor's compiler is a clang, so kernels fare best with one. g++ serves where none is packaged.
    for version in 22 21 20 19; do
        if [ -z "$clang" ] && packaged "clang-$version"; then
            clang=$version
            missing+=("clang-$version" "libclang-rt-$version-dev")
        fi
    done
    [ ${#missing[@]} = 0 ] || apt_get install -y --no-install-recommends "${missing[@]}"
}

# Where the packaged CMake is too old, its makers' wheel goes into build/tools, which the Makefile searches first.
install_cmake() {
    dpkg --compare-versions "$(PATH=build/tools:$PATH cmake --version | grep -om1 '[0-9][0-9.]*')" ge 4.4 && return
    python3 -m venv build/tools/venv
    build/tools/venv/bin/pip install --quiet --disable-pip-version-check 'cmake>=4.4'
    ln -sfr build/tools/venv/bin/{cmake,cpack,ctest} build/tools
}

install_packages
install_cmake
