set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
echo "Added src/stream.c. It rescans after a false start, counts for each buoy, and takes the Mk1 restart CRC either way round."
