set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
echo "Added tests/test_carpark.py, which checks the published tariff through the public names only."
