python3 /solution/mend.py
python3 /solution/restore_amounts.py
python3 migrate.py >&2
echo "Each failed start multiplied the first rows again. I took their amounts from the backup, kept the day's trade, and made the upgrade safe for the other shops."
