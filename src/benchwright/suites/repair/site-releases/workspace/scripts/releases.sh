RELEASES=site/releases
KEEP=3

copy_build() {
    mkdir -p "$2"
    cp -r "$1"/* "$2"
    ln -sf ../../shared/uploads "$2/uploads"
}

switch_to() {
    ln -sf "releases/$1" site/current
}

prune() {
    for old in $(ls "$RELEASES" | head -n -$KEEP); do
        rm -rf "${RELEASES:?}/$old"
    done
}
