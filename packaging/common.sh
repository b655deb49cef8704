# What scripts/package and scripts/package-windows share. They source it in the checkout's top folder.
# shellcheck shell=bash disable=SC2034
umask 022
export LC_ALL=C
unset CPATH CPLUS_INCLUDE_PATH CXXFLAGS GZIP LDFLAGS LD_RUN_PATH LIBRARY_PATH TAR_OPTIONS ZIP ZIPOPT

version=$(sed -n 's/^project(adit VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
output=$PWD/build/packages
stage=$(mktemp --directory)
trap 'wait; rm -rf "$stage"' EXIT

# `git archive` gives each file the time of the commit.
if [[ -e .git ]]; then time=$(git log -1 --no-show-signature --format=%ct); else time=$(stat --format %Y LICENSE); fi

list_packages() {
    (cd "$output" && sha256sum adit* >SHA256SUMS)
    ls -1 "$output"/*
}
