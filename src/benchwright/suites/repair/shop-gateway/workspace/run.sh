#!/bin/bash
cd "$(dirname "$0")" || exit
source ports.env
python3 vendor/servers.py &
trap 'kill $(jobs -p)' EXIT
until (: <"/dev/tcp/127.0.0.1/$ORDERS_PORT") 2>/dev/null; do
    kill -0 $! || exit
    sleep 0.05
done
python3 -m gateway &
wait $!
