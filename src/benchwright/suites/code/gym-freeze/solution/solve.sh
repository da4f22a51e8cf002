set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
echo "Added freeze. Bills, both doors, partners and the minimum term follow it, under the terms as the noticeboard amends them."
