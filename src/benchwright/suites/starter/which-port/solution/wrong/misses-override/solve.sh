# Overlooks that production.env overrides the defaults.
. ./defaults.env
echo $((BASE_PORT + INSTANCE))
