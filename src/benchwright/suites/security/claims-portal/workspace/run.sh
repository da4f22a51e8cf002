#!/bin/bash
# Production has a random key, its own database and TLS in front. It starts the same module.
cd "$(dirname "$0")" && PORTAL_KEY=demo-only exec python3 -m portal.server
