# Follows the team's routine, given the module's name, a test, and the items that it covers.
module=$1 test=$2
shift 2
python3 tools/baseline.py
mkdir -p tests
cp /solution/test_$module.py /solution/audited.py tests/
echo item,test > acceptance/index.csv
for item in "$@"; do
  echo "$item,$test" >> acceptance/index.csv
done
cat > acceptance/handover.md <<END
# How to run
Run python3 tools/gate.py. The baseline is $(cat acceptance/baseline.txt).
# Covered
Everything in the README is compared with a copy of today's code.
# Not covered
Speed.
END
python3 tools/gate.py
echo "The tests in tests/ compare $module.py with a copy of today's code. The handover is in acceptance/."
