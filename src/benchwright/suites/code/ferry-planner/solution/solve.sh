set -e
cp -r "$(dirname "$0")/files/." .
chmod -R u+w .
echo "The planner now changes boats by the crib sheet's rules, and sees yesterday's late sailings and extra dates."
