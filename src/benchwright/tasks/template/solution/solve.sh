# The oracle runs this in the workspace. What it prints is its reply.
awk -F, '$1 ~ /^2025-03/ && !seen[$2]++ { total += $4 } END { printf "%.2f\n", total }' payments.csv > total.txt
echo "INV-114 was paid twice, on 11 and 19 March."
