set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
echo "Added migration 002, which merges by the data policy without sending receipts. Old links still work, and an index refuses duplicates."
