#!/bin/bash
cd "$(dirname "$0")" || exit
mkdir -p var
exec python3 -m receiver
