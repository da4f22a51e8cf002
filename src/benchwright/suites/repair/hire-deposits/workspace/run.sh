#!/bin/bash
set -e
cd "$(dirname "$0")"
python3 migrate.py
exec python3 server.py
