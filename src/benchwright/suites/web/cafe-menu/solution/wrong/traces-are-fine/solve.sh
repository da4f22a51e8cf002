# Shows dishes that only may contain an allergen as safe.
bash <(sed "s|/solution/|/solution/oracle/|g" /solution/oracle/solve.sh)
sed -i 's/\[...has, ...may\]/has/' menu/index.html
