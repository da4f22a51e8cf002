awk '{s += $1} END {print s}' amounts.txt > total.txt
