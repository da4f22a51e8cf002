#!/bin/bash
set -e
cd "$(dirname "$0")"
source scripts/releases.sh

version=$(ls "$RELEASES" | tail -2 | head -1)
switch_to "$version"
echo "rolled back to $version" | tee -a deploy-history.txt
