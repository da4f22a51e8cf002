set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
echo "v2 is in src/v2.js. Writes through both versions take turns, and the desk sees no new field."
