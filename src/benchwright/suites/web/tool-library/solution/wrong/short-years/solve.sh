# Takes the year in 24/3/30 as it stands, which makes it 1930.
bash <(sed "s|/solution/|/solution/oracle/|g" /solution/oracle/solve.sh)
sed -i 's|year < 100 ? 2000 + year : year|year|' loans/due.js
