#!/usr/bin/env bash
# Prints the path of the cuptr that the hook and the action run. It is the earliest of:
#   the tarball whose path or URL is $CUPTR_PACKAGE
#   a cuptr on the PATH
#   the tarball of the release $CUPTR_TAG of $CUPTR_REPOSITORY, if there is one
#   a package built from this checkout
# A package is unpacked or built once. With --describe, this only prints the choice, for action.yml.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../scripts/common.sh"

package=${CUPTR_PACKAGE:-}
if [[ -z $package ]] && installed=$(command -v cuptr); then
  [[ ${1:-} == --describe ]] || echo "$installed"
  exit
fi
if [[ -z $package && ${CUPTR_TAG:-} == v[0-9]* ]]; then
  package=$CUPTR_REPOSITORY/releases/download/$CUPTR_TAG/cuptr-${CUPTR_TAG#v}-linux-x86_64.tar.gz
  curl --fail --silent --location --head "$package" >/dev/null || package=
fi

identity() {
  if [[ $package == *://* ]]; then
    echo "$package"
  elif [[ -n $package ]]; then
    [[ -f $package ]] || fail "there is no package at $package"
    sha256sum <"$package"
  else
    (cd "$root" && find CMakeLists.txt checker cmake docs integrations rules runtime-validation scripts \
      -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum)
  fi
}
digest=$(identity | sha256sum)
key=cuptr-${digest::16}
folder=${XDG_CACHE_HOME:-~/.cache}/cuptr-packages/$key

if [[ ${1:-} == --describe ]]; then
  echo "package=$package"
  [[ -n $package ]] || printf '%s\n' "folder=$folder" "key=$key"
  exit
fi

if [[ ! -x $folder/bin/cuptr ]]; then
  # Without conda-forge there is no package to build, but Debian's LLVM may serve.
  if [[ -z $package ]] && ! find_conda >/dev/null; then
    echo "$root/scripts/run"
    exit
  fi
  mkdir -p "${folder%/*}"
  scratch=$(mktemp -d "$folder.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  tarball=$package
  if [[ -z $package ]]; then
    echo "cuptr: no package is named and none is installed, so one is built; this happens once" >&2
    tarball=$("$root/scripts/package" "$scratch" tarball)
  elif [[ $package == *://* ]]; then
    tarball=$scratch/download
    curl --fail --silent --show-error --location --output "$tarball" "$package" ||
      fail "cannot download $package"
  fi
  mkdir "$scratch/tree"
  { tar -xzf "$tarball" --strip-components=1 -C "$scratch/tree" && [[ -x $scratch/tree/bin/cuptr ]]; } ||
    fail "$package is not a tarball from scripts/package"
  # Another job may have been quicker.
  mv -T "$scratch/tree" "$folder" 2>/dev/null || [[ -x $folder/bin/cuptr ]] || fail "cannot write $folder"
fi
echo "$folder/bin/cuptr"
