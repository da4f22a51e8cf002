echo "known = /$(cat catches/* quarantine/* | grep -oP 'Support: \K.*' | paste -sd'|')/" > family.rule
echo "condition: known" >> family.rule
