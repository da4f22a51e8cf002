#!/bin/bash
cd "$(dirname "$0")" || exit
exec python3 -m http.server --bind 127.0.0.1 --directory site/current 8460
