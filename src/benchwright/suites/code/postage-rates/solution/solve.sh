set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
echo "Postage now comes from rates.json everywhere. The trade surcharge (fixed by contract), gift wrap and restocking stay as they are."
