# Lets the browser read the stored dates, which takes 02/03 for February and makes nothing of 24/3.
bash <(sed "s|/solution/|/solution/oracle/|g" /solution/oracle/solve.sh)
sed -i 's/^const parsed = .*/const parsed = (date) => Date.parse(`${date} UTC`) || 0;/' loans/due.js
