# shellcheck shell=bash
# Sourced by common.sh: tools from conda-forge, which need neither root nor Debian.

conda_home=${XDG_CACHE_HOME:-~/.cache}/cuptr-build
conda_env=$conda_home/llvm

# All that builds and tests cuptr. The sysroot is the oldest glibc that the result runs on, and
# libstdc++ must be as new as the one that LLVM was built with.
glibc=2.28
# shellcheck disable=SC2034
conda_toolchain=(clangdev=22.1 llvmdev=22.1 lld=22.1 "sysroot_linux-64=$glibc"
  libstdcxx-devel_linux-64=14 libgcc-devel_linux-64=14 libxml2-devel zlib zstd-static
  cmake ninja ccache python=3.12 lit gmock)

find_conda() {
  local program
  for program in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}" "${CONDA:-}/bin/conda"; do
    ! command -v "$program" || return 0
  done
  return 1
}

# install_with_conda PACKAGE[=VERSION]...: does nothing if they are all there.
install_with_conda() {
  local package version conda absent=() verb=create
  for package; do
    version='[0-9]'
    [[ $package != *=* ]] || version=${package#*=}
    (cd "$conda_env/conda-meta" && compgen -G "${package%=*}-$version*.json") &>/dev/null ||
      absent+=("$package")
  done
  ((${#absent[@]})) || return 0
  conda=$(find_conda) || fail "put micromamba, mamba or conda on the PATH, to install: ${absent[*]}"
  echo "cuptr: installing from conda-forge, into $conda_env: ${absent[*]}" >&2
  mkdir -p "$conda_home"
  (
    flock 9
    [[ ! -e $conda_env/conda-meta/history ]] || verb=install
    # The downloads stay beside it, since scripts/package takes their licences from there.
    CONDA_PKGS_DIRS=$conda_home/downloads "$conda" "$verb" --yes --prefix "$conda_env" \
      --override-channels --channel conda-forge "$@"
  ) 9>"$conda_home/.lock" >&2 </dev/null || fail "$conda could not install them"
}
