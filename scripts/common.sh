# shellcheck shell=bash
# Sourced by the other scripts: finds or installs the tools, and builds.
# Everything here writes to standard error, and fails with status 2.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cmake_options=()

fail() {
  echo "cuptr: $*" >&2
  exit 2
}

# shellcheck source=scripts/conda.sh
source "$root/scripts/conda.sh"

# What the need_ functions find missing, by Debian's names and by conda-forge's.
missing=() missing_in_conda=() lacks_llvm=

# need PACKAGE COMMAND [CONDA_PACKAGE]: asks for a Debian package unless the command is there.
need() {
  command -v "$2" >/dev/null || missing+=("$1") missing_in_conda+=("${3:-$1}")
}

# need_llvm PACKAGE FILE: the same for a file under LLVM's prefix.
need_llvm() {
  [[ -e $llvm/$2 || $llvm == "$conda_env" ]] && return
  [[ -z ${CUPTR_LLVM:-} ]] || fail "CUPTR_LLVM is $llvm, which lacks $2 (on Debian, part of $1)"
  missing+=("$1") lacks_llvm=1
}

need_build_tools() {
  need cmake cmake
  need ninja-build ninja ninja
  need_llvm clang-22 bin/clang++
  need_llvm llvm-22-dev include/llvm/Config/llvm-config.h
  need_llvm libclang-22-dev lib/libclangTidy.a
  need_llvm libclang-cpp22-dev lib/libclang-cpp.so
  # These only make the build faster, so a toolchain of your own may lack them.
  if [[ -z ${CUPTR_LLVM:-} ]]; then
    need_llvm lld-22 bin/ld.lld
    need ccache ccache
  fi
}

need_test_tools() {
  need python3 python3 python
  need git git
  need neovim nvim nvim
  need_llvm clang-tidy-22 bin/clang-tidy
  need_llvm llvm-22-tools bin/FileCheck
  [[ $llvm == "$conda_env" || -e $llvm/include/gmock/gmock.h ||
    -e /usr/local/include/gmock/gmock.h || -e /usr/include/gmock/gmock.h ]] ||
    missing+=(libgtest-dev libgmock-dev) missing_in_conda+=(gmock) lacks_llvm=1
}

need_lint_tools() {
  need_llvm clang-format-22 bin/clang-format
  local tool
  for tool in shellcheck flake8 mypy; do
    need "$tool" "$tool"
  done
}

# Fails if this user may not run apt, or the release does not have the packages.
install_with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  command -v apt-get >/dev/null || return
  if ((EUID != 0)); then
    command -v sudo >/dev/null || return
    # Nobody is asked for a password where conda-forge can do without one.
    ! find_conda >/dev/null || sudo -n true 2>/dev/null || return
    apt=(sudo "${apt[@]}")
  fi
  echo "cuptr: installing with apt-get: ${missing[*]}" >&2
  # One unreachable source need not matter; the install shows whether it does.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}

use_conda_llvm() {
  llvm=$conda_env
  PATH=$llvm/bin:$PATH
}

install_missing() {
  if [[ $llvm == "$conda_env" ]]; then
    install_with_conda "${conda_toolchain[@]}" "${missing_in_conda[@]}"
  elif ((${#missing[@]})) && ! install_with_apt; then
    find_conda >/dev/null || fail "these are missing, and apt-get could not install them: ${missing[*]}
Put micromamba, mamba or conda on the PATH: they are then taken from conda-forge, without root.
For an LLVM 22 that you have elsewhere, set CUPTR_LLVM to its prefix."
    if [[ -n $lacks_llvm && -z ${CUPTR_LLVM:-} ]]; then
      use_conda_llvm
      install_with_conda "${conda_toolchain[@]}" "${missing_in_conda[@]}"
    else
      install_with_conda "${missing_in_conda[@]}"
    fi
  fi
  missing=() missing_in_conda=() lacks_llvm=
}

configured_with() {
  [[ -e $build/build.ninja && $(sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt" 2>/dev/null) == "$2" ]]
}

# configure ON|OFF: with or without the tests. They stay on once they are.
configure() {
  local options=(-DCUPTR_BUILD_TESTS="$1")
  if configured_with LLVM_DIR "$llvm/lib/cmake/llvm"; then
    [[ $1 == OFF ]] || configured_with CUPTR_BUILD_TESTS ON && return
  else
    rm -f "$build/CMakeCache.txt"
    options+=(-G Ninja -DCMAKE_C_COMPILER="$llvm/bin/clang" -DCMAKE_CXX_COMPILER="$llvm/bin/clang++"
      -DLLVM_DIR="$llvm/lib/cmake/llvm" -DCMAKE_PREFIX_PATH="$llvm")
    [[ ! -e $llvm/bin/ld.lld ]] ||
      options+=(-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -DCMAKE_MODULE_LINKER_FLAGS=-fuse-ld=lld)
  fi
  cmake -S "$root" -B "$build" --log-level=WARNING "${options[@]}" "${cmake_options[@]}"
}

# build_targets ON|OFF TARGET...: silent if there is nothing to do.
build_targets() {
  mkdir -p "$build"
  (
    # Two scripts at once would otherwise write the same objects.
    flock 9
    configure "$1" || exit
    # `build` and `build-package` then compile alike, but a precompiled header names its folder.
    [[ $llvm != "$conda_env" ]] || export CCACHE_NAMESPACE=${CCACHE_NAMESPACE-$build}
    ninja -C "$build" "${@:2}" |
      sed -u -e '/^ninja: Entering directory/d' -e '/^ninja: no work/d' -e '/Re-checking globbed/d'
    exit "${PIPESTATUS[0]}"
  ) 9>"$build/.lock" >&2 </dev/null || fail "the build failed"
}

# A build keeps to the LLVM that it started with.
if [[ ${CUPTR_LLVM:-} == conda-forge ]] ||
  { [[ -z ${CUPTR_LLVM:-} ]] && configured_with LLVM_DIR "$conda_env/lib/cmake/llvm"; }; then
  use_conda_llvm
else
  llvm=${CUPTR_LLVM:-$(llvm-config-22 --prefix 2>/dev/null || echo /usr/lib/llvm-22)}
  # Tools that the system lacks may have come from conda-forge.
  PATH=$PATH:$conda_env/bin
fi
