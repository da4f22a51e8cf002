set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
echo "Rates are now in a trie, repeats in a set, and allowances in running totals that take calls in any order."
