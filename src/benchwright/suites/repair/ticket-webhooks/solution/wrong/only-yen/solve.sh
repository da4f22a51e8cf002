python3 /solution/oracle/mend.py
sed -i 's/, "KWD": 3//' receiver/money.py
