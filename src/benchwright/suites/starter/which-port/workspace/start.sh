#!/bin/sh
. ./defaults.env
. ./production.env
exec shop-server --host "$HOST" --port $((BASE_PORT + INSTANCE)) --workers "$WORKERS"
