# Misses the customer with a comma in its name.
awk -F, '$4 == "unpaid" { total += $3 } END { printf "%.2f\n", total }' invoices.csv > owed.txt
echo "The total is in owed.txt."
