#!/bin/sh
# A C game takes the engine by FetchContent, from a repository of the checkout's present files. It
# is built without optimisation, which is quickest. Usage: fetch.sh CMAKE CMAKE_ARGUMENT...
home=$HOME
. "$(dirname "$0")/common.sh"
cmake=$1
shift

git -C "$DIO_SOURCE_DIR" ls-files -z --cached --others --exclude-standard >files 2>/dev/null ||
    skip "the checkout is not a git repository"
mkdir engine
tar -C "$DIO_SOURCE_DIR" --null --ignore-failed-read -T files -cf - | tar -C engine -xf -
git -C engine init -q -b main
git -C engine add -A
git -C engine -c user.name=test -c user.email=test@example.invalid commit -q -m Engine

c_game
export HOME="$home" # for a compiler cache
gives 0 "$cmake" -S bounce -B bounce/build -DDIORAMA_URL="file://$PWD/engine" \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG= "$@"
gives 0 "$cmake" --build bounce/build --parallel 2
draws_as_built bounce/build/bounce
check test -z "$(find bounce/build -name 'diorama-squad*' -o -name CTestTestfile.cmake)"
rm -rf engine bounce
