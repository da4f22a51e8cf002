python3 - > owed.txt <<'PY'
import csv
from decimal import Decimal

with open("invoices.csv", newline="") as file:
    print(sum(Decimal(row["amount"]) for row in csv.DictReader(file) if row["status"] == "unpaid"))
PY
echo "The total is in owed.txt."
