. ./defaults.env
. ./production.env
echo $((BASE_PORT + INSTANCE))
