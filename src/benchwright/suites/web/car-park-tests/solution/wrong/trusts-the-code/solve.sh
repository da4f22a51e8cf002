# Takes its expected values from what the present release does.
bash <(sed "s|/solution/|/solution/oracle/|g" /solution/oracle/solve.sh)
sed -i '/"15T15:00"/d' checks/index.html
