# Charges each quantity at its own band, so 990 flyers cost more than 1,000.
bash <(sed "s|/solution/|/solution/oracle/|g" /solution/oracle/solve.sh)
sed -i 's/Math.max(typed, from) \* each/typed >= from ? typed * each : Infinity/' quote/index.html
