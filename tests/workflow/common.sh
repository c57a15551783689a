# Sourced by each test here. Starts it in an empty folder, with a home of its own.
set -eu
diorama=$DIO_BUILD_DIR/diorama
here=$DIO_SOURCE_DIR/tests/workflow
rm -rf work
mkdir -p work/home
cd work
log=$PWD/log
export HOME="$PWD/home" XDG_DATA_HOME="$PWD/home/data"
: >"$log"

fail() {
    echo "failed: $*"
    tail -n 40 "$log"
    exit 1
}

skip() {
    echo "skipped: $1"
    exit 77
}

check() { "$@" || fail "$*"; }
said() { grep -qF -- "$1" "$log" || fail "expected \"$1\""; }
unsaid() { ! grep -qF -- "$1" "$log" || fail "did not expect \"$1\""; }

# gives STATUS COMMAND... leaves what the command printed in the log.
gives() {
    wanted=$1 got=0
    shift
    "$@" >"$log" 2>&1 </dev/null || got=$?
    [ $got = "$wanted" ] || fail "status $got, not $wanted, from $*"
}

# await COMMAND... waits until it succeeds.
await() {
    for _ in $(seq 1200); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.05
    done
    fail "never came true: $*"
}

started=
trap 'kill $started 2>/dev/null || true; wait' EXIT

open_display() {
    command -v Xvfb >/dev/null && command -v xdotool >/dev/null || skip "Xvfb or xdotool is missing"
    Xvfb -displayfd 3 -screen 0 1024x768x24 -nolisten tcp -noreset 3>display 2>/dev/null &
    started="$! $started"
    await grep -q '[0-9]' display
    # Xlib keeps memory to the end.
    export DISPLAY=":$(cat display)" SDL_VIDEO_DRIVER=x11 SDL_AUDIO_DRIVER=dummy \
        ASAN_OPTIONS=detect_leaks=0
}

# bare_root FOLDER PROGRAM makes a root folder that has nothing but the C library and the compiler's
# runtime that the program loads. Then `in_root FOLDER COMMAND...` runs there.
bare_root() {
    chroot=$(PATH=$PATH:/usr/sbin:/sbin command -v chroot) || skip "chroot is missing"
    [ "$(id -u)" = 0 ] || chroot="unshare --map-root-user $chroot"
    $chroot / true 2>/dev/null || skip "chroot is not permitted"
    ! ldd "$2" | grep -q 'san\.so' || skip "a sanitizer needs /proc"
    for library in $(ldd "$2" | grep -oE '[[:space:]](/usr)?/lib[^ ]*' |
        grep -E '/(ld-linux|lib(c|m|mvec|dl|rt|pthread|resolv|util|gcc_s|stdc\+\+)\.so)'); do
        mkdir -p "$1${library%/*}"
        cp "$library" "$1$library"
    done
    mkdir -p "$1/tmp" "$1/proc/self"
}

# Programs find their own folder by /proc/self/exe, for which a link stands in.
in_root() {
    ln -sfn "$2" "$1/proc/self/exe"
    env -i HOME=/tmp $chroot "$@"
}

# Copies examples/bounce.c as a project of its own into ./bounce.
c_game() {
    cp -r "$here/c-game" bounce
    cp "$DIO_SOURCE_DIR/examples/bounce.c" bounce
}

# draws_as_built COMMAND... compares that game's picture with the one from this build.
draws_as_built() {
    gives 0 "$DIO_BUILD_DIR/example-bounce" --headless --frames 30 --screenshot built.png
    rm -f drawn.png
    gives 0 "$@" --headless --frames 30 --screenshot drawn.png
    check cmp built.png drawn.png
}
