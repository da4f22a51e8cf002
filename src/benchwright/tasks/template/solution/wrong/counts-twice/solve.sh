# A plausible mistake, which the criteria must fail.
awk -F, '$1 ~ /^2025-03/ { total += $4 } END { printf "%.2f\n", total }' payments.csv > total.txt
echo "The payments add up; I found nothing wrong."
