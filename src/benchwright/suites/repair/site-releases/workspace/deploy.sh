#!/bin/bash
set -e
build=$(realpath "${1:?usage: deploy.sh BUILD_FOLDER}")
cd "$(dirname "$0")"
source scripts/releases.sh

version=$(<"$build/VERSION")
copy_build "$build" "$RELEASES/$version"
bash scripts/check_links.sh "$build" | tee -a deploy-history.txt
switch_to "$version"
prune
echo "deployed $version" | tee -a deploy-history.txt
