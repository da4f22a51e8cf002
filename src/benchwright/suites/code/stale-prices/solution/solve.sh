set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
echo "Fixed invalidation of look-ups on their way, the keys, shared quotes, ageing, eviction and the connection limit."
